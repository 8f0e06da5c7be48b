package dev.gpufind.core.index;

import java.util.List;

/** One element of a {@link Glob}. */
final class NamePattern {
  final String text;
  final boolean hasWildcard;
  final boolean isNameOfStart;

  /** Its text before any wildcard. */
  private final String beginning;

  NamePattern(String text) {
    this.text = text;
    int wildcard = text.replace('?', '*').indexOf('*');
    hasWildcard = wildcard >= 0;
    beginning = hasWildcard ? text.substring(0, wildcard) : text;
    isNameOfStart = text.equals("{name}");
  }

  /** Returns the names in a folder that it matches, newest first. */
  List<String> namesIn(Node folder) {
    List<String> names =
        folder.listing().startingWith(new Listing.Prefix(beginning, folder.ignoresCase()));
    if (names == null) {
      return List.of();
    }
    boolean takesAll = text.length() == beginning.length() + 1 && text.endsWith("*");
    for (int i = names.size() - 1; i >= 0 && !takesAll; i--) {
      if (!matches(names.get(i), folder.ignoresCase())) {
        names.remove(i);
      }
    }
    NewestFirst.sort(names);
    return names;
  }

  boolean matches(Node node) {
    return (hasWildcard || node.ignoresCase())
        ? matches(node.name(), node.ignoresCase())
        : text.equals(node.name());
  }

  private boolean matches(String name, boolean ignoreCase) {
    int at = 0;
    int star = -1;
    int resume = 0;
    for (int i = 0; i < name.length(); ) {
      char wanted = at < text.length() ? text.charAt(at) : '/';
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
    while (at < text.length() && text.charAt(at) == '*') {
      at++;
    }
    return at == text.length();
  }
}
