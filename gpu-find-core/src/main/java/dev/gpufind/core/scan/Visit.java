package dev.gpufind.core.scan;

import dev.gpufind.core.index.Address;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A folder that has been read, with the names in it that may still turn out to be subfolders. */
final class Visit extends Address {
  final Folder folder;
  final Path path;
  final @Nullable Visit parent;
  final int depth;
  String[] names = Folder.NO_NAMES;

  /** The same names as paths, where one of them cannot be decoded. */
  @Nullable List<Path> paths;

  /** The subfolders as the last scan left them. */
  Map<String, Folder> earlier = Map.of();

  /** Whether the listing was taken from the disk and may be kept. */
  boolean isNews;

  // Guarded by the walk.
  int next;
  int subfoldersLeft = Integer.MAX_VALUE;

  Visit(Folder folder, Path path, @Nullable Visit parent) {
    this.folder = folder;
    this.path = path;
    this.parent = parent;
    depth = parent == null ? 0 : parent.depth + 1;
  }

  @Override
  public Path host() {
    return path;
  }

  @Override
  public String name() {
    return folder.name;
  }

  @Override
  public Visit parent() {
    return parent == null ? this : parent;
  }

  boolean isExhausted() {
    return next >= names.length || subfoldersLeft <= 0;
  }

  Path pathOf(int index) {
    return paths == null ? path.resolve(names[index]) : paths.get(index);
  }

  /** Returns the path from the top of the scan. */
  String relative() {
    return parent == null ? "." : parent.relative() + "/" + folder.name;
  }
}
