package dev.gpufind.core.index;

import dev.gpufind.api.Platform;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one query has learned of the disk: a tree of {@link Node}s that grows as it is asked. */
public final class Index {
  public static final int MAX_PATH_LENGTH = 4096;

  final Disk disk;
  final Listings listings;
  final boolean isWindows;
  final boolean hasSysroot;

  /** What stands for {@code /}; null on a file system of drives, with no sysroot. */
  private final @Nullable Path top;

  private final Map<String, Node> roots = new ConcurrentHashMap<>();
  private final Map<String, Node> silent = new ConcurrentHashMap<>();

  private volatile Map.@Nullable Entry<String, Node> lastFolder;

  public Index(Listings listings, Platform platform, @Nullable Path sysroot) {
    disk = listings.disk();
    this.listings = listings;
    isWindows = platform.isWindows();
    hasSysroot = sysroot != null;
    FileSystem fileSystem = disk.fileSystem();
    top =
        sysroot == null && fileSystem.getSeparator().equals("/")
            ? fileSystem.getPath("/")
            : sysroot;
  }

  public Disk disk() {
    return disk;
  }

  public boolean hasSysroot() {
    return hasSysroot;
  }

  /** Returns the entry at a path. A relative one starts at the working folder or the sysroot. */
  public Node at(String path) {
    int slash = path.lastIndexOf('/');
    if (path.length() > MAX_PATH_LENGTH) {
      // No system opens a longer path, and its elements would only cost memory here.
      return at("/" + path.substring(0, 300).replace('/', '_'));
    } else if (slash <= 0 || slash == path.length() - 1 || top == null || isWindows) {
      return walk(null, path, new int[] {Node.MAX_LINKS});
    }
    // Hints and the loader's cache name one file after another in the same folder.
    Map.Entry<String, Node> folder = lastFolder;
    if (folder == null || folder.getKey().length() != slash || !path.startsWith(folder.getKey())) {
      String above = path.substring(0, slash);
      folder = Map.entry(above, walk(null, above, new int[] {Node.MAX_LINKS}));
      lastFolder = folder;
    }
    return folder.getValue().element(path.substring(slash + 1));
  }

  /** Returns the entries that did not answer in time, sorted by path. */
  public Collection<Node> silent() {
    return silent.isEmpty() ? List.of() : new TreeMap<>(silent).values();
  }

  void noteSilent(Node node) {
    silent.put(node.shown(), node);
  }

  Node walk(@Nullable Node base, String path, int[] linksLeft) {
    String text = isWindows || top == null ? path.replace('\\', '/') : path;
    if (top == null && text.startsWith("//?/")) {
      text = text.startsWith("//?/UNC/") ? "/" + text.substring(7) : text.substring(4);
    }
    int start = rootLength(text);
    Node node = start > 0 ? root(text.substring(0, start)) : base;
    if (node == null) {
      node = workingFolder(linksLeft);
    }
    while (start < text.length()) {
      int end = text.indexOf('/', start);
      end = end < 0 ? text.length() : end;
      if (end > start) {
        node = node.real(linksLeft).element(text.substring(start, end));
      }
      start = end + 1;
    }
    return node;
  }

  private Node workingFolder(int[] linksLeft) {
    return hasSysroot
        ? root("/")
        : walk(null, disk.fileSystem().getPath("").toAbsolutePath().toString(), linksLeft);
  }

  /** Returns the length of a leading {@code /}, {@code C:} or {@code //server/share}. */
  private int rootLength(String path) {
    boolean hasDrives = isWindows || top == null;
    if (hasDrives && path.length() > 1 && path.charAt(1) == ':') {
      return 2;
    }
    int share = top == null && path.startsWith("//") ? path.indexOf('/', 2) : -1;
    if (share > 0) {
      int end = path.indexOf('/', share + 1);
      return end < 0 ? path.length() : end;
    }
    return path.startsWith("/") ? 1 : 0;
  }

  private Node root(String prefix) {
    boolean isMain = prefix.equals("/") || prefix.equalsIgnoreCase("C:");
    String key = isMain ? "" : prefix.toUpperCase(Locale.ROOT);
    Node root = roots.get(key);
    if (root == null) {
      String drive = key.length() == 2 ? key : prefix.replace('/', '\\');
      root = newRoot(isMain, isMain ? "C:" : drive);
      Node earlier = roots.putIfAbsent(key, root);
      root = earlier == null ? root : earlier;
    }
    return root;
  }

  private Node newRoot(boolean isMain, String drive) {
    String name = isWindows ? drive : "";
    if (top != null && !isMain) {
      // A file system with one top has no other drives.
      return new Node(this, name, top, Kind.MISSING);
    } else if (top != null) {
      return new Node(this, name, top, hasSysroot ? null : Kind.FOLDER);
    }
    try {
      return new Node(this, name, disk.fileSystem().getPath(drive + "\\"), null);
    } catch (InvalidPathException e) {
      return new Node(this, name, disk.fileSystem().getPath(""), Kind.MISSING);
    }
  }
}
