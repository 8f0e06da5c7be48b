package dev.gpufind.core.index;

import dev.gpufind.core.deadline.Shift;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes the listings of one finder, and keeps those whose stamps can vouch for them. */
public final class Listings {
  private static final int MAX_NAMES = 500_000;

  /** A stamp costs about as much as listing a folder of this size again. */
  private static final int NAMES_A_FOLDER_COSTS = 8;

  private final Disk disk;
  private final boolean ignoresCase;
  private final boolean keeps;

  private final Map<Path, Kept> kept = new ConcurrentHashMap<>();
  private final AtomicInteger keptNames = new AtomicInteger();

  private final AtomicInteger refusedNames = new AtomicInteger();
  private final Absences absences = new Absences();
  private @Nullable Volumes volumes;

  private record Kept(Stamp stamp, Listing listing) {}

  public Listings(Disk disk, boolean ignoresCase, boolean keeps) {
    this.disk = disk;
    this.ignoresCase = ignoresCase;
    this.keeps = keeps && disk.hasStamps();
  }

  public Disk disk() {
    return disk;
  }

  /** Returns the stamp of a path of which something is kept, if it is still a folder. */
  @Nullable Stamp stampIfKept(Path path) throws IOException {
    try {
      return keeps && (kept.containsKey(path) || absences.isWatched(path))
          ? disk.stamp(path)
          : null;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /**
   * Says that a name was looked for in a folder in vain.
   *
   * @param known what the folder lacked when this query came to it
   */
  void noteMiss(Path folder, Absences.@Nullable Lacking known, String name) {
    if (keeps && known == null) {
      absences.watch(folder);
    } else if (known != null && known.hasRoom()) {
      Shift.current().heard();
      try {
        // A name is missing too while a folder above it is moved aside or unmounted.
        known.addIfUnder(disk.stamp(folder), name);
      } catch (IOException e) {
        // So it was, and nothing is learned.
      }
    }
  }

  /** Returns the names that a folder is known to lack; null if its stamp can vouch for none. */
  Absences.@Nullable Lacking lacking(Path folder, Stamp stamp) {
    return absences.isWatched(folder)
            && stamp.isSettled()
            && volumes().of(folder, stamp).stampsChanges()
        ? absences.under(folder, stamp)
        : null;
  }

  /**
   * Returns a folder's listing.
   *
   * @param seen its stamp, if this query has taken it already
   */
  Listing of(Path folder, @Nullable Stamp seen) throws IOException {
    Kept old = seen == null ? null : kept.get(folder);
    // The volume is asked about only now, so that a finder's first query does not pay for it.
    if (seen != null
        && old != null
        && old.stamp.matches(seen)
        && volumes().of(folder, seen).stampsChanges()) {
      return old.listing;
    }
    // Asked first: a stamp comes from the kernel's cache, or is slow only for loading classes.
    boolean slow = Shift.current().expectsDelay();
    Stamp stamp = keeps ? disk.stamp(folder) : null;
    if (stamp == null) {
      return new Listing(disk.names(folder, slow), ignoresCase);
    }
    Shift.current().heard();
    old = kept.get(folder);
    boolean settled = stamp.isSettled();
    Listing listing = new Listing(disk.names(folder, slow), ignoresCase);
    if (settled) {
      keep(folder, new Kept(stamp, listing), old);
    }
    return listing;
  }

  /**
   * When full it starts over only now and then, or a query too large to keep would gain nothing.
   */
  private void keep(Path folder, Kept fresh, @Nullable Kept old) {
    int added = fresh.listing.size() + (old == null ? NAMES_A_FOLDER_COSTS : -old.listing.size());
    if (keptNames.get() + added <= MAX_NAMES) {
      keptNames.addAndGet(added);
      kept.put(folder, fresh);
    } else if (refusedNames.addAndGet(added) > 10 * MAX_NAMES) {
      kept.clear();
      keptNames.set(0);
      refusedNames.set(0);
    }
  }

  private synchronized Volumes volumes() {
    if (volumes == null) {
      volumes = new Volumes();
    }
    return volumes;
  }
}
