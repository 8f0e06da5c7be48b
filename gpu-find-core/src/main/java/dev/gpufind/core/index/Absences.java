package dev.gpufind.core.index;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The names that folders were found to lack, kept under their stamps as listings are. NIO reports a
 * missing name by two exceptions, which cost several times the call.
 */
final class Absences {
  private static final int MAX_FOLDERS = 1024;
  private static final int MAX_NAMES_A_FOLDER = 64;

  private final Map<Path, Lacking> byFolder = new ConcurrentHashMap<>();

  /** What one folder lacked while it had one stamp. */
  static final class Lacking {
    private final @Nullable Stamp stamp;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    private Lacking(@Nullable Stamp stamp) {
      this.stamp = stamp;
    }

    boolean has(String name) {
      return names.contains(name);
    }

    boolean hasRoom() {
      return names.size() < MAX_NAMES_A_FOLDER;
    }

    void addIfUnder(@Nullable Stamp now, String name) {
      if (stamp != null && now != null && stamp.matches(now)) {
        names.add(name);
      }
    }
  }

  /**
   * Has later queries take a folder's stamp, which must come before the absences it vouches for.
   */
  void watch(Path folder) {
    if (byFolder.size() < MAX_FOLDERS && !isWatched(folder)) {
      byFolder.putIfAbsent(folder, new Lacking(null));
    }
  }

  boolean isWatched(Path folder) {
    return byFolder.containsKey(folder);
  }

  /** Returns what a watched folder lacks under a stamp that can be trusted. */
  Lacking under(Path folder, Stamp stamp) {
    Lacking known = byFolder.get(folder);
    if (known == null || known.stamp == null || !known.stamp.matches(stamp)) {
      known = new Lacking(stamp);
      byFolder.put(folder, known);
    }
    return known;
  }
}
