package dev.gpufind.core.index;

import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A name in a folder, spelled for either of the JDK's two interfaces to a file system. */
public abstract class Address {
  private @Nullable File file;

  /** Returns its path, without following a link at its end. */
  public abstract Path host();

  public abstract String name();

  /** Returns the folder that it lies in; itself if none is known. */
  public abstract Address parent();

  /**
   * Only for the default file system. Adding to the folder's costs a tenth of {@link Path#toFile}.
   */
  final File file() {
    File known = file;
    if (known == null) {
      known = parent() == this ? host().toFile() : new File(parent().file(), name());
      file = known;
    }
    return known;
  }
}
