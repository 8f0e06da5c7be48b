package dev.gpufind.core.place;

import dev.gpufind.api.Scope;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Limits;
import dev.gpufind.core.machine.Target;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The caller's hints as one list, with the files among them read. */
public final class Hints {
  final List<Lead> leads = new ArrayList<>();

  /**
   * Reads the hints of a scope.
   *
   * @throws IllegalArgumentException if a file cannot be read, or input is past a limit
   */
  public Hints(Scope scope, Target target) {
    if (scope.root().isPresent()) {
      Limits.checkPath(scope.root().get());
      return;
    }
    if (scope.scans().size() > Limits.SCANS) {
      throw new IllegalArgumentException(
          "more than " + Limits.SCANS + " trees to scan; scan a folder above them");
    }
    for (String scan : scope.scans()) {
      Limits.checkPath(scan);
    }
    for (Scope.Hint hint : scope.hints()) {
      if (!hint.isFile()) {
        add(hint.path(), "--hint");
      } else if (!hint.path().isEmpty()) {
        Limits.checkPath(hint.path());
        addLines(target.entry(hint.path()), target.variable("HOME").orElse(""));
      }
    }
  }

  private void add(String path, String origin) {
    Limits.checkPath(path);
    if (path.isBlank()) {
      return;
    } else if (leads.size() == Limits.HINTS) {
      throw new IllegalArgumentException(
          "more than " + Limits.HINTS + " hints; scan a folder above them");
    }
    leads.add(new Lead(Lead.Reading.HINT, origin, path));
  }

  private void addLines(Node file, String home) {
    byte[] bytes = file.bytes(Limits.HINTS_FILE_BYTES + 1);
    if (file.met(Kind.SILENT)) {
      return;
    } else if (file.met(Kind.UNREADABLE)) {
      throw refusal(file, "cannot be read: " + file.reason());
    } else if (!file.isFile()) {
      throw refusal(file, file.isPresent() ? "is not a regular file" : "does not exist");
    } else if (bytes.length > Limits.HINTS_FILE_BYTES) {
      throw refusal(file, "is larger than " + (Limits.HINTS_FILE_BYTES >> 20) + " MiB");
    }
    // Line by line, since the JIT takes up a short method long before one long loop.
    for (int start = 0; start < bytes.length; ) {
      int end = endOfPlain(bytes, start);
      if (end < bytes.length && bytes[end] == '\n' && bytes[start] != '~') {
        add(new String(bytes, start, end - start, StandardCharsets.ISO_8859_1), "--hints");
      } else {
        end = endOfLine(bytes, end);
        addLine(new String(bytes, start, end - start, StandardCharsets.UTF_8), file, home);
      }
      start = end + 1;
    }
  }

  /** Passes over ASCII that needs no tidying: no control character, space, quote or {@code #}. */
  private static int endOfPlain(byte[] bytes, int start) {
    int end = start;
    while (end < bytes.length && bytes[end] > '\'') {
      end++;
    }
    return end;
  }

  private static int endOfLine(byte[] bytes, int start) {
    int end = start;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    return end;
  }

  private void addLine(String whole, Node file, String home) {
    String line = pathIn(whole.replace("\uFEFF", ""));
    if (whole.indexOf(0) >= 0 || line.indexOf('\uFFFD') >= 0) {
      throw refusal(file, misencoding(file, line) + "; save it as UTF-8");
    }
    add(line.startsWith("~/") && !home.isEmpty() ? home + line.substring(1) : line, "--hints");
  }

  /** UTF-16 is known by a NUL anywhere, since its first line may have none. */
  private static String misencoding(Node file, String line) {
    String all = new String(file.bytes(Limits.HINTS_FILE_BYTES), StandardCharsets.ISO_8859_1);
    return all.indexOf(0) >= 0
        ? "holds NUL bytes, as UTF-16 does"
        : "is not valid UTF-8 at '" + line.substring(0, Math.min(80, line.length())) + "'";
  }

  /** Drops padding, a comment and quotes, which Windows's "Copy as path" adds. */
  private static String pathIn(String whole) {
    String line = whole.strip();
    if (line.isEmpty() || line.charAt(0) == '#') {
      return "";
    }
    char first = line.charAt(0);
    int closing = first == '"' || first == '\'' ? line.indexOf(first, 1) : -1;
    if (closing > 0) {
      return line.substring(1, closing);
    }
    for (int hash = line.indexOf('#'); hash > 0; hash = line.indexOf('#', hash + 1)) {
      if (line.charAt(hash - 1) <= ' ') {
        return line.substring(0, hash).strip();
      }
    }
    return line;
  }

  private static IllegalArgumentException refusal(Node file, String why) {
    return new IllegalArgumentException("the hints file " + file.shown() + " " + why);
  }
}
