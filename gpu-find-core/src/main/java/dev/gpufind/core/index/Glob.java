package dev.gpufind.core.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relative path whose elements may hold {@code *} and {@code ?}, or be {@code {name}} for the
 * name of the folder that it starts from.
 */
public final class Glob {
  /** The {@link Listing#initial} that a folder needs for a match; all if there is no telling. */
  private final long initial;

  private final String pattern;
  private final boolean leaves;
  private final int lastLetter;

  /** Null until first used, as most patterns of a toolkit never are. */
  private volatile NamePattern @Nullable [] parsed;

  public Glob(String pattern) {
    this.pattern = pattern;
    int first = pattern.isEmpty() ? 0 : pattern.charAt(0);
    initial = smallLetter(first) == 0 ? -1 : 1L << smallLetter(first);
    leaves = pattern.startsWith("..");
    lastLetter = lastLetter(pattern);
  }

  /** Returns the ASCII letter that a text ends in, in lower case; 0 if it ends otherwise. */
  static int lastLetter(String text) {
    return text.isEmpty() ? 0 : smallLetter(text.charAt(text.length() - 1));
  }

  private static int smallLetter(int character) {
    int small = character | 0x20;
    return small >= 'a' && small <= 'z' ? small : 0;
  }

  public static Glob[] all(List<String> patterns) {
    Glob[] globs = new Glob[patterns.size()];
    for (int i = 0; i < globs.length; i++) {
      globs[i] = new Glob(patterns.get(i));
    }
    return globs;
  }

  /** Adds what each of the patterns matches, in their order. */
  public static void expandAll(Glob[] globs, Node start, List<Node> found) {
    long initials = globs.length == 0 ? 0 : start.initials();
    for (Glob glob : globs) {
      if (glob.initial == -1 || (glob.initial & initials) != 0) {
        glob.expand(start, found);
      }
    }
  }

  /** Tells whether any of the patterns begins by going up. */
  public static boolean anyLeaves(Glob[] globs) {
    for (Glob glob : globs) {
      if (glob.leaves) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether it stands for the folder that it starts from. */
  public boolean isHere() {
    return pattern.isEmpty() || pattern.equals(".");
  }

  /** Returns the matching entries that are there, newest first. */
  public List<Node> expand(Node start) {
    List<Node> found = new ArrayList<>();
    expand(start, found);
    return found;
  }

  /** Adds the matching entries that are there, newest first. */
  public void expand(Node start, List<Node> found) {
    expand(elements(), 0, start, start, found);
  }

  private void expand(
      NamePattern[] elements, int depth, Node start, Node folder, List<Node> found) {
    if (depth == elements.length) {
      found.add(folder);
    } else if (elements[depth].hasWildcard) {
      for (String name : elements[depth].namesIn(folder)) {
        expand(elements, depth + 1, start, folder.element(name), found);
      }
    } else {
      String name = elements[depth].isNameOfStart ? start.name() : elements[depth].text;
      Node child = child(folder, name, depth > 0 && elements[depth - 1].hasWildcard);
      if (child != null && child.kind() != Kind.MISSING) {
        expand(elements, depth + 1, start, child, found);
      }
    }
  }

  /** The folders around a root, and those of a wildcard, may be too large to list for one name. */
  private @Nullable Node child(Node folder, String name, boolean ofWildcard) {
    Node child = (leaves || ofWildcard) ? folder.element(name) : null;
    // Only a listing tells whether a name that gives no answer is there at all.
    boolean settled =
        child != null && (leaves || child.isPresent() || child.kind() == Kind.MISSING);
    return settled ? child : folder.listed(name);
  }

  /** Returns the folder from which this pattern leads to the entry, or null if there is none. */
  public @Nullable Node startOf(Node entry) {
    if (lastLetter != 0 && entry.lastLetter() != 0 && lastLetter != entry.lastLetter()) {
      return null;
    }
    NamePattern[] elements = elements();
    Node node = entry;
    for (int i = elements.length - 1; i >= 0; i--) {
      if (node.isRoot() || !elements[i].matches(node)) {
        return null;
      }
      node = node.parent();
    }
    return node;
  }

  private NamePattern[] elements() {
    NamePattern[] elements = parsed;
    if (elements == null) {
      elements = isHere() ? new NamePattern[0] : parse();
      parsed = elements;
    }
    return elements;
  }

  /** Spares {@link String#split}, which in a cold JVM takes longer than matching does. */
  private NamePattern[] parse() {
    List<NamePattern> elements = new ArrayList<>();
    for (int start = 0; start <= pattern.length(); ) {
      int end = pattern.indexOf('/', start);
      end = end < 0 ? pattern.length() : end;
      elements.add(new NamePattern(pattern.substring(start, end)));
      start = end + 1;
    }
    return elements.toArray(new NamePattern[elements.size()]);
  }
}
