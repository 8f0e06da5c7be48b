package dev.gpufind.cli;

import dev.gpufind.api.UnknownNameException;
import java.io.UncheckedIOException;
import java.util.Map;

/** The {@code gpu-find} command. */
public final class Main {
  static final int FOUND = 0;
  static final int NOT_FOUND = 1;
  static final int WRONG_USAGE = 2;
  static final int COULD_NOT_TELL = 3;

  private Main() {}

  /** Runs one command line and exits with its status. */
  public static void main(String[] args) {
    int status = run(args, System.getenv(), Output.standard(1), Output.standard(2));
    // Nothing is buffered, and System.exit spends 2 ms looking for a logger to tell.
    Runtime.getRuntime().halt(status);
  }

  static int run(String[] args, Map<String, String> variables, Output out, Output err) {
    try {
      return new Commands(new Arguments(args), variables, out, err).run();
    } catch (UnknownNameException e) {
      return refuse(err, e.getMessage() + Suggestions.of(e.name(), e.known()), WRONG_USAGE);
    } catch (IllegalArgumentException e) {
      return refuse(err, String.valueOf(e.getMessage()), WRONG_USAGE);
    } catch (UncheckedIOException | IllegalStateException e) {
      return refuse(err, String.valueOf(e.getMessage()), COULD_NOT_TELL);
    } catch (OutOfMemoryError e) {
      return refuse(err, "out of memory; search fewer places at once", COULD_NOT_TELL);
    } catch (RuntimeException | Error e) {
      // Left to the JVM, this would be a stack trace and the status of "not found".
      return refuse(err, "internal error: " + e, COULD_NOT_TELL);
    }
  }

  private static int refuse(Output err, String message, int status) {
    err.write("gpu-find: " + Output.plain(message) + "\n");
    return status;
  }
}
