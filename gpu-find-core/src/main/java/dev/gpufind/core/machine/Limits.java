package dev.gpufind.core.machine;

import dev.gpufind.core.index.Index;

/** The sizes past which input is refused rather than searched. */
public final class Limits {
  public static final int HINTS = 100_000;
  public static final int HINTS_FILE_BYTES = 8 << 20;
  public static final int PATH_LENGTH = Index.MAX_PATH_LENGTH;
  public static final int SCANS = 64;
  public static final int SCAN_DEPTH = 256;

  private Limits() {}

  /**
   * Checks a path that the caller gave.
   *
   * @throws IllegalArgumentException if it is too long
   */
  public static void checkPath(String path) {
    if (path.length() > PATH_LENGTH) {
      throw new IllegalArgumentException(
          "the path "
              + path.substring(0, 40)
              + "... is longer than "
              + PATH_LENGTH
              + " characters");
    }
  }
}
