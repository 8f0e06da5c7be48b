package dev.gpufind.core.provider;

import dev.gpufind.api.Problem;
import dev.gpufind.api.UnknownNameException;
import dev.gpufind.core.deadline.Shift;
import java.io.IOException;
import java.util.List;

/** Some work that calls a provider's code. Whatever that throws, and if it hangs, is a problem. */
public abstract class Guarded {
  private List<Problem> failures = List.of();
  private boolean cutOff;

  protected abstract void work() throws Exception;

  /** Does the work, and returns its {@link #failures}. */
  public final List<Problem> run(String provider) {
    Shift shift = Shift.current();
    if (!shift.enterProvider(provider)) {
      cutOff = true;
      Problem failure = failure(provider, "it hung, and was cut off");
      String message = "the provider " + provider + " did not answer in time";
      failures = List.of(Problem.warning(Problem.TIMEOUT, message, failure.remedy()), failure);
      return failures;
    }
    try {
      work();
    } catch (Shift.Dismissed | UnknownNameException e) {
      throw e;
    } catch (Exception | Error e) {
      failures = List.of(failure(provider, describe(e)));
    } finally {
      shift.leaveProvider();
    }
    return failures;
  }

  /** Returns the problems that stopped the work; none if it finished. */
  public final List<Problem> failures() {
    return failures;
  }

  final boolean wasCutOff() {
    return cutOff;
  }

  static Problem failure(String provider, String reason) {
    return Problem.warning(
        Problem.PROVIDER_FAILED,
        "the provider " + provider + " failed: " + reason,
        "Remove it, or ask its makers for a build that suits this gpu-find.");
  }

  static String describe(Throwable thrown) {
    Throwable cause = thrown;
    for (int i = 0; i < 8 && cause.getCause() != null; i++) {
      cause = cause.getCause();
    }
    if (cause instanceof ClassNotFoundException) {
      return "it needs the class "
          + cause.getMessage()
          + ", which neither its folder nor this runtime has";
    }
    return cause instanceof IOException ? String.valueOf(cause.getMessage()) : cause.toString();
  }
}
