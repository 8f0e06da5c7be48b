package dev.gpufind.spi;

import java.util.List;

/**
 * Folders that an install has beyond a prefix's usual {@code include}, {@code lib}, {@code lib64},
 * multiarch and {@code bin}. Every layout whose conditions hold at a root adds its folders.
 *
 * <p>Paths are relative, use {@code /}, and may hold {@code *}, {@code ?}, {@code ..}, and {@code
 * {name}} for the root folder's own name. Each method returns a new layout.
 */
@SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
public final class Layout {
  /** What a path of a layout says. */
  public enum Role {
    AT,
    WHEEL,
    WHERE,
    UNLESS,
    SPAN,
    INCLUDE,
    LIBRARY,
    NESTED,
    ALIAS
  }

  private static final int ROLES = Role.values().length;

  /** By the ordinal of their role. */
  private final String[][] paths;

  private Layout(String[][] paths) {
    this.paths = paths;
  }

  /** A layout that holds at any root. */
  public static Layout anywhere() {
    return new Layout(new String[ROLES][]);
  }

  /** A layout that holds at roots whose path ends like this. */
  public static Layout at(String ending) {
    return anywhere().with(Role.AT, ending);
  }

  /** A layout whose root lies at this path below a Python's site-packages. */
  public static Layout wheel(String path) {
    return at(path).with(Role.WHEEL, path);
  }

  /** Holds only where this path exists. */
  public Layout where(String path) {
    return with(Role.WHERE, path);
  }

  /** Holds only where this path does not exist. */
  public Layout unless(String path) {
    return with(Role.UNLESS, path);
  }

  /**
   * Adds folders that are laid out as prefixes themselves and belong to the same install. They are
   * searched after the root, unless {@code .} puts the root among them.
   */
  public Layout spanning(String... folders) {
    return with(Role.SPAN, folders);
  }

  /** Adds folders of headers to the root and to each spanned folder. */
  public Layout includes(String... folders) {
    return with(Role.INCLUDE, folders);
  }

  /** Adds folders of libraries to the root and to each spanned folder. */
  public Layout libraries(String... folders) {
    return with(Role.LIBRARY, folders);
  }

  /** Names the roots to try, newest first, below a folder that is no install itself. */
  public Layout nested(String... roots) {
    return with(Role.NESTED, roots);
  }

  /** Names folders below a root that people and programs take for the root. */
  public Layout aliases(String... folders) {
    return with(Role.ALIAS, folders);
  }

  /** Returns the paths that have a role, in the order given. */
  public List<String> paths(Role role) {
    String[] found = paths[role.ordinal()];
    return found == null ? List.of() : List.of(found);
  }

  private Layout with(Role role, String... more) {
    String[][] next = paths.clone();
    String[] before = next[role.ordinal()];
    int count = before == null ? 0 : before.length;
    String[] all = new String[count + more.length];
    if (before != null) {
      System.arraycopy(before, 0, all, 0, count);
    }
    System.arraycopy(more, 0, all, count, more.length);
    next[role.ordinal()] = all;
    return new Layout(next);
  }
}
