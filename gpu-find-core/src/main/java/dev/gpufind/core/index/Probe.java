package dev.gpufind.core.index;

import dev.gpufind.core.deadline.Shift;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the disk says of one name, links not followed. It is asked under the deadline, and the first
 * answer stands, so all threads of a query see the same disk. {@link Node} extends this rather than
 * holding one, which saves an object for each name.
 */
public abstract class Probe {
  /** Stands for the listing of whatever cannot be listed. */
  static final Listing UNLISTED = new Listing(new String[0], false);

  final Index index;
  final String name;

  /** Null until the disk has been asked. */
  volatile @Nullable Kind kind;

  /** Null until the folder has been listed. */
  volatile @Nullable Listing listing;

  /** What stopped listing or reading it: {@link Kind#SILENT} or {@link Kind#UNREADABLE}. */
  volatile @Nullable Kind obstacle;

  String reason = "";
  private String linkTarget = "";
  private @Nullable String location;
  private @Nullable Stamp stamp;
  private Absences.@Nullable Lacking lacking;

  private int lastLetter = -1;

  Probe(Index index, String name, @Nullable Kind kind) {
    this.index = index;
    this.name = name;
    this.kind = kind;
  }

  /** Returns the path on the file system, without following a link at its end. */
  public abstract Path host();

  public abstract Probe parent();

  public abstract boolean isRoot();

  abstract void noteSilent();

  /** Returns its path for a message. Unlike a {@link Path}, this can hold any name. */
  public final String shown() {
    if (isRoot()) {
      return kind == Kind.MISSING && !name.isEmpty() ? name : host().toString();
    }
    return below(parent().shown(), index.disk.fileSystem().getSeparator());
  }

  private String below(String folder, String separator) {
    return folder.endsWith(separator) ? folder + name : folder + separator + name;
  }

  /** Returns its path as the target writes it. */
  public final String location() {
    String known = location;
    if (known == null) {
      String separator = index.isWindows ? "\\" : "/";
      known = isRoot() ? name + separator : below(parent().location(), separator);
      location = known;
    }
    return known;
  }

  public final String name() {
    return name;
  }

  /** Returns the {@link Glob#lastLetter} of its name, which many patterns ask for in turn. */
  final int lastLetter() {
    if (lastLetter < 0) {
      lastLetter = Glob.lastLetter(name);
    }
    return lastLetter;
  }

  public final boolean ignoresCase() {
    return index.isWindows;
  }

  public final Kind kind() {
    Kind known = kind;
    return known != null ? known : ask();
  }

  /** Tells whether the name is there, even as a broken link. */
  public final boolean isPresent() {
    Kind known = kind();
    return known != Kind.MISSING && known != Kind.UNREADABLE && known != Kind.SILENT;
  }

  /** Returns where a link points, as written. */
  public final String linkTarget() {
    return kind() == Kind.LINK ? linkTarget : "";
  }

  private Kind ask() {
    Absences.Lacking beside = isRoot() ? null : parent().lacking;
    if (beside != null && beside.has(name)) {
      return settle(Kind.MISSING);
    }

    Path path = host();
    // Making the path settles a name that cannot be encoded.
    Kind known = kind;
    if (known != null) {
      return known;
    }
    Shift shift = Shift.current();
    if (!shift.enter(path, name)) {
      return settle(Kind.SILENT);
    }
    try {
      // The thread that had the path before this one may have its answer.
      known = kind;
      return known != null ? known : settle(read(path, shift));
    } catch (IOException e) {
      reason = Disk.reason(e);
      return settle(Kind.UNREADABLE);
    } finally {
      shift.leave();
    }
  }

  private Kind read(Path path, Shift shift) throws IOException {
    if (isRoot()) {
      return index.disk.isFolder(path) ? Kind.FOLDER : Kind.MISSING;
    }
    // One call tells both that it is still a folder and whether what is kept of it holds.
    Stamp taken = index.listings.stampIfKept(path);
    if (taken != null) {
      stamp = taken;
      lacking = index.listings.lacking(path, taken);
      return Kind.FOLDER;
    }
    Kind found = index.disk.kind(path);
    if (found == Kind.LINK) {
      shift.heard();
      linkTarget = index.disk.linkTarget(path);
    }
    if (found == Kind.MISSING && name.indexOf('\uFFFD') >= 0) {
      return misencoded();
    }
    if (found == Kind.MISSING) {
      index.listings.noteMiss(parent().host(), parent().lacking, name);
    }
    return found;
  }

  /** Settles a name that this JVM cannot hand to the system. */
  final Kind misencoded() {
    reason =
        "its name is not valid in this JVM's file name encoding, "
            + System.getProperty("sun.jnu.encoding")
            + ", which the locale sets";
    return settle(Kind.UNREADABLE);
  }

  private synchronized Kind settle(Kind found) {
    Kind known = kind;
    if (known != null) {
      return known;
    }
    kind = found;
    if (found == Kind.SILENT) {
      noteSilent();
    }
    return found;
  }

  /** Lists this, which must be a folder. */
  final Listing list() {
    Shift shift = Shift.current();
    if (!shift.enter(host(), name)) {
      blockAsSilent();
      return settle(UNLISTED);
    }
    try {
      Listing known = listing;
      return known != null ? known : settle(index.listings.of(host(), stamp));
    } catch (IOException e) {
      block(e);
      return settle(UNLISTED);
    } finally {
      shift.leave();
    }
  }

  private synchronized Listing settle(Listing found) {
    Listing known = listing;
    if (known != null) {
      return known;
    }
    listing = found;
    return found;
  }

  /** Notes that listing or reading this failed. What has only vanished is no obstacle. */
  final void block(IOException failure) {
    if (!(failure instanceof NoSuchFileException)) {
      reason = Disk.reason(failure);
      obstacle = Kind.UNREADABLE;
    }
  }

  /** Notes that listing or reading this timed out. */
  final void blockAsSilent() {
    obstacle = Kind.SILENT;
    noteSilent();
  }
}
