package dev.gpufind.core.scan;

import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.index.Disk;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Stamp;
import dev.gpufind.core.index.Volumes;
import dev.gpufind.core.machine.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one folder of a scan, from the last scan's listing if its stamp still holds. */
final class FolderReader {
  private final Disk disk;
  private final Markers markers;

  /** Asked anew for each scan, since a device number passes from one mount to the next. */
  private final Volumes volumes = new Volumes();

  private final Set<Path> forbidden;
  private final Visit aboveTop;
  private final Folder top;

  FolderReader(Disk disk, Markers markers, Set<Path> forbidden, Visit aboveTop, Folder top) {
    this.disk = disk;
    this.markers = markers;
    this.forbidden = forbidden;
    this.aboveTop = aboveTop;
    this.top = top;
  }

  /**
   * Reads one of a folder's names. Must be called within an access to its path.
   *
   * @return null unless it is a folder that scans enter
   */
  @Nullable Visit read(Visit parent, int index, Path path) throws IOException {
    boolean isTop = parent == aboveTop;
    String name = isTop ? "" : parent.names[index];
    Region region =
        parent.depth == 0 && forbidden.contains(path)
            ? null
            : parent.folder.region.enter(name, parent.folder.isPrefix());
    // A stamp takes half as long again as a plain stat, which will do for counting.
    boolean stamps = disk.hasStamps() && region != null;
    // The "." makes a sysroot that is itself a link count as a folder.
    Stamp stamp = stamps ? disk.stamp(isTop ? path.resolve(".") : path) : null;
    if (stamps ? stamp == null : !isTop && disk.kind(path) != Kind.FOLDER) {
      return null;
    }
    // At once, or other helpers go on asking about the parent's files while this one lists.
    parent.countSubfolder();
    if (region == null) {
      return null;
    } else if (parent.depth >= Limits.SCAN_DEPTH) {
      throw new IOException("it lies more than " + Limits.SCAN_DEPTH + " folders deep");
    }
    Visit visit = new Visit(isTop ? top : new Folder(name, region), path, isTop ? null : parent);
    Shift.current().heard();
    Volumes.Volume volume = stamp == null ? null : volumes.of(path, stamp);
    if (volume == null || !volume.isVirtual()) {
      fill(visit, stamp, volume, parent.earlierOf(index));
    }
    return visit;
  }

  private void fill(
      Visit visit,
      @Nullable Stamp stamp,
      Volumes.@Nullable Volume volume,
      @Nullable StoredFolder earlier)
      throws IOException {
    Folder folder = visit.folder;
    List<StoredFolder> known = earlier == null ? null : earlier.subfolders();
    boolean stamped = volume != null && volume.stampsChanges();
    Stamp before = earlier == null || earlier.region != folder.region ? null : earlier.stamp;
    if (stamped
        && stamp != null
        && earlier != null
        && known != null
        && before != null
        && before.matches(stamp)) {
      reuse(visit, earlier, known);
    } else {
      boolean settled = stamp != null && stamp.isSettled();
      // The count is of the moment before the listing, so it holds only for a folder at rest.
      if (settled
          && stamp != null
          && stamp.links() >= 2
          && volume != null
          && volume.countsSubfolders()) {
        visit.subfoldersLeft = stamp.links() - 2;
      }
      list(visit);
      if (folder.mayHoldToolkit()) {
        // This throws for a folder that may be listed but not entered, which nothing else may show.
        disk.kind(visit.path.resolve("."));
      }
      visit.earlier = known == null ? List.of() : inOrderOf(visit.names, known);
      visit.isNews = stamped && settled && visit.paths == null;
      folder.stamp = visit.isNews ? stamp : null;
    }
    if (folder.has(Markers.PACKAGE_INFO) && isCondaPackage(visit.path)) {
      folder.stamp = null;
      folder.reused = null;
      folder.marks = Folder.NO_NAMES;
      visit.names = Folder.NO_NAMES;
      visit.isNews = false;
    }
  }

  private static void reuse(Visit visit, StoredFolder earlier, List<StoredFolder> subfolders) {
    visit.folder.reused = earlier;
    visit.folder.stamp = earlier.stamp;
    visit.folder.marks = earlier.marks;
    visit.earlier = subfolders;
    visit.names = subfolders.isEmpty() ? Folder.NO_NAMES : new String[subfolders.size()];
    for (int i = 0; i < visit.names.length; i++) {
      visit.names[i] = subfolders.get(i).name;
    }
  }

  private static List<@Nullable StoredFolder> inOrderOf(String[] names, List<StoredFolder> known) {
    Map<String, StoredFolder> byName = new HashMap<>();
    for (StoredFolder subfolder : known) {
      byName.put(subfolder.name, subfolder);
    }
    List<@Nullable StoredFolder> ordered = new ArrayList<>();
    for (String name : names) {
      ordered.add(byName.get(name));
    }
    return ordered;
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
    String[] names = disk.names(visit.path, Shift.current().expectsDelay());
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
