package dev.gpufind.core.index;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The names in a folder, arranged for look-up by whole name and by prefix. Safe for use by many
 * threads.
 */
public final class Listing {
  private static final int SMALL = 12;
  private static final int BUCKETS = 256;

  /** Names are told apart by their fourth and sixth letters, since most begin with "lib". */
  private static final int KEY_LENGTH = 6;

  private static final int[] NO_CHAINS = {};
  private static final int NO_DOT = -1;

  private final String[] names;
  private final String[] keys;
  private final int[] lengths;
  private final boolean ignoresCase;
  private final int[] firstInBucket;
  private final int[] nextInBucket;

  /** For each key; 0 until it is needed. */
  private final int[] stemEnds;

  /** The {@link #initial}s of its names; for a large folder, all. */
  public final long initials;

  /** The beginning of a name, prepared once for many folders. */
  public static final class Prefix {
    public final String text;
    private final String key;
    private final int bucket;

    /** 0 until it is needed. */
    private int stemEnd;

    public Prefix(String text, boolean ignoresCase) {
      this.text = text;
      key = ignoresCase ? text.toLowerCase(Locale.ROOT) : text;
      bucket = key.length() < KEY_LENGTH ? -1 : bucket(key, key.length());
    }
  }

  Listing(String[] names, boolean ignoresCase) {
    this.names = names;
    this.ignoresCase = ignoresCase;
    keys = ignoresCase ? new String[names.length] : names;
    for (int i = 0; ignoresCase && i < names.length; i++) {
      keys[i] = names[i].toLowerCase(Locale.ROOT);
    }
    boolean small = names.length <= SMALL;
    lengths = new int[names.length];
    stemEnds = new int[names.length];
    firstInBucket = small ? NO_CHAINS : new int[BUCKETS];
    nextInBucket = small ? NO_CHAINS : new int[names.length + 1];
    long bits = small ? 0 : -1;
    for (int i = 0; i < names.length; i++) {
      if (small) {
        lengths[i] = keys[i].length();
        bits |= initial(names[i]);
      } else {
        chain(i);
      }
    }
    initials = bits;
  }

  /** A method of its own, so that it is compiled while the first large folder is arranged. */
  private void chain(int index) {
    lengths[index] = keys[index].length();
    int bucket = bucket(keys[index], lengths[index]);
    nextInBucket[index + 1] = firstInBucket[bucket];
    firstInBucket[bucket] = index + 1;
  }

  /**
   * Returns one bit for a name's first letter, the same in either case, which rules names out fast.
   */
  public static long initial(String name) {
    char letter = name.isEmpty() ? 0x80 : name.charAt(0);
    return letter < 0x80 ? 1L << (letter | 0x20) : -1;
  }

  public int size() {
    return names.length;
  }

  /** Returns the folder's own spelling of a name, or null if it is not there. */
  @Nullable String find(String name) {
    String key = ignoresCase ? name.toLowerCase(Locale.ROOT) : name;
    boolean chained = firstInBucket.length > 0;
    String found = null;
    int length = key.length();
    int i = chained ? firstInBucket[bucket(key, length)] : names.length;
    for (; i > 0; i = chained ? nextInBucket[i] : i - 1) {
      if (lengths[i - 1] == length && keys[i - 1].equals(key)) {
        if (!ignoresCase || names[i - 1].equals(name)) {
          return name;
        }
        // A sysroot can hold what Windows could not: two spellings. The choice must be stable.
        found = found == null || names[i - 1].compareTo(found) < 0 ? names[i - 1] : found;
      }
    }
    return found;
  }

  /** Returns the names that begin with a prefix, in no order; null if there are none. */
  public @Nullable List<String> startingWith(Prefix prefix) {
    boolean chained = firstInBucket.length > 0 && prefix.bucket >= 0;
    List<String> found = null;
    int i = chained ? firstInBucket[prefix.bucket] : names.length;
    for (; i > 0; i = chained ? nextInBucket[i] : i - 1) {
      if (stemsAgree(i - 1, prefix) && keys[i - 1].startsWith(prefix.key)) {
        found = found == null ? new ArrayList<>() : found;
        found.add(names[i - 1]);
      }
    }
    return found;
  }

  /** Rules out most names that share a bucket with a library, as their stems differ in length. */
  private boolean stemsAgree(int index, Prefix prefix) {
    // Threads that race here write the same values, and each reads a field only once.
    int wanted = prefix.stemEnd;
    if (wanted == 0) {
      wanted = stemEnd(prefix.key);
      prefix.stemEnd = wanted;
    }
    if (wanted == NO_DOT) {
      return true;
    }
    int found = stemEnds[index];
    if (found == 0) {
      found = stemEnd(keys[index]);
      stemEnds[index] = found;
    }
    return found == wanted;
  }

  /** Returns the position after the first dot, so never 0. */
  private static int stemEnd(String key) {
    int dot = key.indexOf('.');
    return dot < 0 ? NO_DOT : dot + 1;
  }

  private static int bucket(String key, int length) {
    return (length < KEY_LENGTH ? length * 19 : key.charAt(3) * 37 + key.charAt(5)) & (BUCKETS - 1);
  }
}
