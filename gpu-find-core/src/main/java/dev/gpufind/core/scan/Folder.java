package dev.gpufind.core.scan;

import dev.gpufind.core.index.Stamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder's listing, reduced to its markers and the subfolders that are entered. */
final class Folder {
  static final String[] NO_NAMES = {};

  final String name;
  final Region region;
  String[] marks = NO_NAMES;

  /** What vouches for this listing; null if it must be taken again next time. */
  volatile @Nullable Stamp stamp;

  /** The last scan's listing, if that still holds. */
  @Nullable StoredFolder reused;

  /** Of a reused listing only those that lead to a change, so an unchanged tree takes no memory. */
  final List<Folder> subfolders = new ArrayList<>(0);

  Folder(String name, Region region) {
    this.name = name;
    this.region = region;
  }

  boolean has(String mark) {
    for (String name : marks) {
      if (name.equals(mark)) {
        return true;
      }
    }
    return false;
  }

  boolean isPrefix() {
    for (int i = 0; marks.length > 0 && i < Markers.OF_A_PREFIX.size(); i++) {
      if (has(Markers.OF_A_PREFIX.get(i))) {
        return true;
      }
    }
    return false;
  }

  boolean mayHoldToolkit() {
    for (String mark : marks) {
      if (!Markers.isLandmark(mark)) {
        return true;
      }
    }
    return false;
  }
}
