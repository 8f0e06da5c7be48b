package dev.gpufind.core.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relative path whose elements may hold {@code *} and {@code ?}, or be {@code {name}} for the
 * name of the folder that it starts from.
 */
public final class Glob {
  private static final int LITERAL = -1;
  private static final int OWN_NAME = -2;

  /** The {@link Listing#initial} that a folder needs for a match; all if there is no telling. */
  public final long initial;

  private final String pattern;
  private final boolean leaves;
  private final int last;

  /** Null until first used, as most patterns of a toolkit never are. Set after {@link #fixed}. */
  private volatile String @Nullable [] parsed;

  /** For each element with a wildcard, the length of its text before that. */
  private int[] fixed = {};

  public Glob(String pattern) {
    this.pattern = pattern;
    int first = pattern.isEmpty() ? 0 : pattern.charAt(0);
    last = lastLetter(pattern);
    int small = first | 0x20;
    initial = small >= 'a' && small <= 'z' ? 1L << small : -1;
    leaves = first == '.' && pattern.startsWith("..");
  }

  /** Returns the last letter or digit of a text, in lower case; 0 if it ends otherwise. */
  static int lastLetter(String text) {
    int end = text.isEmpty() ? 0 : text.charAt(text.length() - 1);
    int small = end | 0x20;
    return (small >= 'a' && small <= 'z') || (end >= '0' && end <= '9') ? small : 0;
  }

  private String[] elements() {
    String[] known = parsed;
    return known != null ? known : parse();
  }

  private synchronized String[] parse() {
    String[] elements = parsed;
    if (elements == null) {
      char[] text = isHere() ? new char[0] : pattern.toCharArray();
      int count = text.length == 0 ? 0 : 1;
      for (char c : text) {
        count += c == '/' ? 1 : 0;
      }
      elements = new String[count];
      fixed = new int[count];
      for (int i = 0, start = 0; i < count; i++) {
        int end = start;
        int wildcard = LITERAL;
        for (; end < text.length && text[end] != '/'; end++) {
          wildcard =
              (wildcard < 0 && (text[end] == '*' || text[end] == '?')) ? end - start : wildcard;
        }
        elements[i] = pattern.substring(start, end);
        fixed[i] = elements[i].equals("{name}") ? OWN_NAME : wildcard;
        start = end + 1;
      }
      parsed = elements;
    }
    return elements;
  }

  public static Glob[] all(List<String> patterns) {
    Glob[] globs = new Glob[patterns.size()];
    for (int i = 0; i < globs.length; i++) {
      globs[i] = new Glob(patterns.get(i));
    }
    return globs;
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
    expand(elements(), start, start, 0, found);
  }

  private void expand(String[] elements, Node start, Node folder, int depth, List<Node> found) {
    if (depth == elements.length) {
      found.add(folder);
    } else if (fixed[depth] < 0) {
      String name = fixed[depth] == OWN_NAME ? start.name() : elements[depth];
      // The folders around a root, or a wildcard's, may be too large to list for one name.
      boolean matched = depth > 0 && fixed[depth - 1] >= 0;
      Node child = leaves || matched ? folder.element(name) : folder.listed(name);
      if (child != null
          && (matched && !leaves ? child.isPresent() : child.kind() != Kind.MISSING)) {
        expand(elements, start, child, depth + 1, found);
      }
    } else {
      Listing.Prefix prefix =
          new Listing.Prefix(elements[depth].substring(0, fixed[depth]), folder.ignoresCase());
      List<String> names = folder.listing().startingWith(prefix);
      if (names == null) {
        return;
      }
      boolean takesAll =
          elements[depth].length() == fixed[depth] + 1 && elements[depth].endsWith("*");
      for (int i = takesAll ? -1 : names.size() - 1; i >= 0; i--) {
        if (!matches(elements[depth], names.get(i), folder.ignoresCase())) {
          names.remove(i);
        }
      }
      NewestFirst.sort(names);
      for (String name : names) {
        expand(elements, start, folder.element(name), depth + 1, found);
      }
    }
  }

  /** Returns the folder from which this pattern leads to the entry, or null if there is none. */
  public @Nullable Node startOf(Node entry) {
    if (endsOtherwise(entry)) {
      return null;
    }
    String[] elements = elements();
    Node node = entry;
    for (int i = elements.length - 1; i >= 0; i--) {
      if (node.isRoot() || !matches(elements[i], fixed[i] >= 0, node)) {
        return null;
      }
      node = node.parent();
    }
    return node;
  }

  /** Tells from the last letters alone that a name cannot match, which spares the parsing. */
  private boolean endsOtherwise(Node entry) {
    int got = entry.lastLetter();
    return last != 0 && got != 0 && last != got;
  }

  private static boolean matches(String element, boolean hasWildcard, Node node) {
    return hasWildcard || node.ignoresCase()
        ? matches(element, node.name(), node.ignoresCase())
        : element.equals(node.name());
  }

  private static boolean matches(String pattern, String name, boolean ignoreCase) {
    int at = 0;
    int star = -1;
    int resume = 0;
    for (int i = 0; i < name.length(); ) {
      char wanted = at < pattern.length() ? pattern.charAt(at) : '/';
      char got = name.charAt(i);
      if (wanted == '*') {
        star = at++;
        resume = i;
      } else if (wanted == '?'
          || wanted == got
          || (ignoreCase && Character.toLowerCase(wanted) == Character.toLowerCase(got))) {
        at++;
        i++;
      } else if (star >= 0) {
        at = star + 1;
        i = ++resume;
      } else {
        return false;
      }
    }
    while (at < pattern.length() && pattern.charAt(at) == '*') {
      at++;
    }
    return at == pattern.length();
  }
}
