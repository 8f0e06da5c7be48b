package dev.gpufind.core.scan;

import dev.gpufind.core.index.Disk;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Stamp;
import dev.gpufind.core.index.Volumes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one folder of a scan, from the last scan's listing if its stamp still holds. */
final class FolderReader {
  private final Disk disk;
  private final Markers markers;

  /** Asked anew for each scan, since a device number passes from one mount to the next. */
  private final Volumes volumes = new Volumes();

  FolderReader(Disk disk, Markers markers) {
    this.disk = disk;
    this.markers = markers;
  }

  /** Fills in a visit. Must be called within an access to its path. */
  void read(Visit visit, @Nullable Stamp stamp, @Nullable Folder earlier) throws IOException {
    Folder folder = visit.folder;
    if (stamp != null && volumes.isVirtual(visit.path, stamp)) {
      return;
    }
    if (earlier != null && !earlier.subfolders.isEmpty()) {
      visit.earlier = new HashMap<>();
      for (Folder subfolder : earlier.subfolders) {
        visit.earlier.put(subfolder.name, subfolder);
      }
    }
    boolean stamped = stamp != null && volumes.stampsChanges(visit.path, stamp);
    Stamp before = earlier == null || earlier.region != folder.region ? null : earlier.stamp;
    if (stamped && stamp != null && earlier != null && before != null && before.matches(stamp)) {
      folder.stamp = stamp;
      folder.marks = earlier.marks;
      visit.names = visit.earlier.keySet().toArray(Folder.NO_NAMES);
    } else {
      boolean settled = stamp != null && stamp.isSettled();
      // The count is of the moment before the listing, so it holds only for a folder at rest.
      if (settled && stamp != null && volumes.countsSubfolders(visit.path, stamp)) {
        visit.subfoldersLeft = stamp.links() - 2;
      }
      list(visit);
      visit.isNews = stamped && settled && visit.paths == null;
      folder.stamp = visit.isNews ? stamp : null;
    }
    if (folder.has(Markers.PACKAGE_INFO) && isCondaPackage(visit.path)) {
      folder.stamp = null;
      folder.marks = Folder.NO_NAMES;
      visit.names = Folder.NO_NAMES;
      visit.isNews = false;
    }
  }

  private boolean isCondaPackage(Path path) {
    try {
      Path info = path.resolve(Markers.PACKAGE_INFO);
      return disk.kind(info) == Kind.FOLDER && disk.kind(info.resolve("index.json")) == Kind.FILE;
    } catch (IOException e) {
      return false;
    }
  }

  private void list(Visit visit) throws IOException {
    String[] names = disk.names(visit);
    for (String name : names) {
      if (markers.keeps(name)) {
        String[] marks = Arrays.copyOf(visit.folder.marks, visit.folder.marks.length + 1);
        marks[marks.length - 1] = name;
        visit.folder.marks = marks;
      }
    }
    if (visit.subfoldersLeft > 0 && visit.folder.region == Region.INCLUDE) {
      visit.names = markers.headerFoldersAmong(names);
    } else if (visit.subfoldersLeft > 0) {
      visit.names = names;
      if (!putLikelyFoldersFirst(names)) {
        List<Path> paths = disk.entries(visit.path);
        visit.paths = paths;
        visit.names = new String[paths.size()];
        for (int i = 0; i < paths.size(); i++) {
          visit.names[i] = paths.get(i).getFileName().toString();
        }
      }
    }
  }

  /**
   * Orders the names so that a count of subfolders is soon used up.
   *
   * @return false if a name may have been lost in decoding
   */
  private static boolean putLikelyFoldersFirst(String[] names) {
    int front = 0;
    for (int i = 0; i < names.length; i++) {
      String name = names[i];
      if (name.indexOf('\uFFFD') >= 0 || name.indexOf('?') >= 0) {
        return false;
      }
      int dot = name.lastIndexOf('.');
      int ending = name.length() - dot - 1;
      if (dot <= 0 || ending == 0 || ending > 5 || name.charAt(dot + 1) <= '9') {
        names[i] = names[front];
        names[front++] = name;
      }
    }
    return true;
  }
}
