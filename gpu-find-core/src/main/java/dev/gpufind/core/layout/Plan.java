package dev.gpufind.core.layout;

import dev.gpufind.api.Component;
import dev.gpufind.api.Platform;
import dev.gpufind.core.index.Glob;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Conventions;
import dev.gpufind.spi.Layout;
import dev.gpufind.spi.Part;
import dev.gpufind.spi.Toolkit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A toolkit's layouts, joined with the platform's conventions. Immutable. */
public final class Plan {
  final Toolkit toolkit;
  final Platform platform;
  final Shape[] shapes;

  final boolean hasWheels;

  private final Map<String, Part> parts;
  private final Map<String, LibraryNames> names = new ConcurrentHashMap<>(256);

  public Plan(Toolkit toolkit, Platform platform) {
    parts = partsOf(toolkit);
    this.toolkit = toolkit;
    this.platform = platform;
    Layout usual =
        Layout.anywhere()
            .includes(Conventions.includeFolders(platform).toArray(new String[0]))
            .libraries(Conventions.libraryFolders(platform).toArray(new String[0]));
    shapes = new Shape[1 + toolkit.layouts().size()];
    // On Windows a conda environment keeps its prefix in Library.
    shapes[0] = new Shape(platform.isWindows() ? usual.nested("Library") : usual);
    boolean anyWheel = false;
    for (int i = 1; i < shapes.length; i++) {
      shapes[i] = new Shape(toolkit.layouts().get(i - 1));
      anyWheel |= shapes[i].wheels.length > 0;
    }
    hasWheels = anyWheel;
  }

  public Toolkit toolkit() {
    return toolkit;
  }

  /** Returns the toolkit's components by name. */
  public Map<String, Part> parts() {
    return parts;
  }

  LibraryNames namesOf(Part library) {
    LibraryNames known = names.get(library.name());
    if (known == null) {
      known = new LibraryNames(platform, library.fileNames());
      names.put(library.name(), known);
    }
    return known;
  }

  /** Returns a toolkit's components by name, without the cost of parsing its layouts. */
  public static Map<String, Part> partsOf(Toolkit toolkit) {
    Map<String, Part> parts = new LinkedHashMap<>(2 * toolkit.parts().size() + 4);
    if (!toolkit.headers().isEmpty()) {
      String[] spellings = toolkit.headers().toArray(new String[0]);
      parts.put(Component.HEADERS, Part.folder(Component.HEADERS, spellings[0]).named(spellings));
    }
    parts.put(toolkit.runtime().name(), toolkit.runtime());
    for (Part part : toolkit.parts()) {
      parts.putIfAbsent(part.name(), part);
    }
    return parts;
  }

  /** Lays out the folders of a root, whether or not they hold anything. */
  public Site siteAt(Node folder) {
    return siteAt(folder, null, null);
  }

  /** Tells whether a folder may stand for an install by its name, even if it is empty. */
  boolean looksAbove(Node folder) {
    for (Shape shape : shapes) {
      if (shape.looksAbove(folder)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a site that is one folder of libraries and nothing else. */
  public Site loneFolder(Node libraries) {
    return new Site(this, libraries.real(), List.of(), List.of(), List.of(libraries));
  }

  /** Lays out a root with a folder of headers or of libraries that comes before its usual ones. */
  Site siteAt(Node folder, @Nullable Node firstInclude, @Nullable Node firstLibraries) {
    Node root = folder.real();
    List<Shape> holding = new ArrayList<>();
    List<Node> spanned = new ArrayList<>();
    for (Shape shape : shapes) {
      if (shape.holdsAt(root)) {
        holding.add(shape);
        Glob.expandAll(shape.spans, root, spanned);
      }
    }
    if (!spanned.contains(root)) {
      spanned.add(0, root);
    }
    List<Node> includes = new ArrayList<>();
    List<Node> libraries = new ArrayList<>();
    if (firstInclude != null) {
      includes.add(firstInclude);
    }
    if (firstLibraries != null) {
      libraries.add(firstLibraries);
    }
    for (Node prefix : spanned) {
      for (Shape shape : holding) {
        Glob.expandAll(shape.includes, prefix, includes);
        Glob.expandAll(shape.libraries, prefix, libraries);
      }
    }
    return new Site(this, root, spanned, includes, libraries);
  }

  /** Returns the roots that could own a folder of headers or of libraries, outermost first. */
  List<Node> rootsAbove(Node folder, boolean ofHeaders) {
    Node real = folder.real();
    List<Node> roots = new ArrayList<>();
    for (Shape shape : shapes) {
      for (Glob ending : ofHeaders ? shape.includes : shape.libraries) {
        Node prefix = ending.isHere() ? null : ending.startOf(real);
        if (prefix != null) {
          Node root = rootSpanning(prefix);
          if (shape.holdsAt(root) && !roots.contains(root) && !root.name().equals("include")) {
            roots.add(roots.isEmpty() || roots.get(0).isWithin(root) ? 0 : roots.size(), root);
          }
        }
      }
    }
    return roots;
  }

  private Node rootSpanning(Node prefix) {
    for (Shape shape : shapes) {
      for (Glob glob : shape.spans) {
        Node root = glob.startOf(prefix);
        if (root != null && root != prefix && shape.holdsAt(root)) {
          return root;
        }
      }
    }
    return prefix;
  }
}
