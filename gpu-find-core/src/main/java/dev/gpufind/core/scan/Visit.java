package dev.gpufind.core.scan;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder that has been read, with the names in it that may still turn out to be subfolders. */
final class Visit {
  final Folder folder;
  final Path path;
  final @Nullable Visit parent;
  final int depth;

  // Set before other helpers can see the visit.
  String[] names = Folder.NO_NAMES;

  /** The same names as paths, where one of them cannot be decoded. */
  @Nullable List<Path> paths;

  /** What the last scan stored of each name, as far as this list goes. */
  List<? extends @Nullable StoredFolder> earlier = List.of();

  /** Whether the listing was taken from the disk and may be kept. */
  boolean isNews;

  volatile int subfoldersLeft = Integer.MAX_VALUE;

  private volatile int next;
  private boolean attached;

  Visit(Folder folder, Path path, @Nullable Visit parent) {
    this.folder = folder;
    this.path = path;
    this.parent = parent;
    depth = parent == null ? 0 : parent.depth + 1;
  }

  boolean isExhausted() {
    return next >= names.length || subfoldersLeft <= 0;
  }

  /** Returns the index of a name that no other helper gets, or -1. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Volatile only so that others may look unlocked.
  synchronized int claim() {
    return isExhausted() ? -1 : next++;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Likewise.
  synchronized void countSubfolder() {
    subfoldersLeft--;
  }

  /** Puts its folder into the tree that is stored, with those above it. */
  void attach() {
    for (Visit visit = this; visit.parent != null && visit.parent.adopt(visit); ) {
      visit = visit.parent;
    }
  }

  private synchronized boolean adopt(Visit child) {
    boolean isNew = !child.attached;
    if (isNew) {
      child.attached = true;
      folder.subfolders.add(child.folder);
    }
    return isNew;
  }

  Path pathOf(int index) {
    return paths == null ? path.resolve(names[index]) : paths.get(index);
  }

  @Nullable StoredFolder earlierOf(int index) {
    return index < earlier.size() ? earlier.get(index) : null;
  }

  /** Returns the path from the top of the scan. */
  String relative() {
    return parent == null ? "." : parent.relative() + "/" + folder.name;
  }
}
