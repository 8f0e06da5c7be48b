package dev.gpufind.spi;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Horspool's search, which looks at a fraction of the bytes. A query is over before the JIT has
 * compiled {@link String#indexOf}, which then takes milliseconds for a small library.
 */
final class ByteSearch {
  /** Marks the text's last byte in the table of where each byte was last seen. */
  private static final int ENDS = Integer.MIN_VALUE;

  private ByteSearch() {}

  /** Returns where the text first stands at or after a position, or -1. */
  static int indexOf(byte[] data, String text, int from) {
    byte[] wanted = text.getBytes(StandardCharsets.UTF_8);
    int last = wanted.length - 1;
    int[] lastSeen = new int[256];
    for (int i = 0; i <= last; i++) {
      lastSeen[wanted[i] & 0xff] = i < last ? i + 1 : lastSeen[wanted[i] & 0xff] | ENDS;
    }
    int end = from + last;
    while (last >= 0 && (end = nextEnd(data, end, lastSeen, wanted.length)) < data.length) {
      if (data[end - last] == wanted[0]
          && Arrays.equals(data, end - last, end + 1, wanted, 0, wanted.length)) {
        return end - last;
      }
      end += wanted.length - (lastSeen[wanted[last] & 0xff] & ~ENDS);
    }
    return -1;
  }

  /** Skips to where a match may end, in as few steps as the interpreter can take. */
  private static int nextEnd(byte[] data, int from, int[] lastSeen, int length) {
    int size = data.length;
    int end = from;
    int seen;
    while (end < size && (seen = lastSeen[data[end] & 0xff]) >= 0) {
      end += length - seen;
    }
    return end;
  }

  /** Returns the text around a position, up to the nearest terminator on either side. */
  static String around(byte[] data, int position, char terminator) {
    int start = position;
    int end = position;
    while (start > 0 && data[start - 1] != terminator) {
      start--;
    }
    while (end < data.length && data[end] != terminator) {
      end++;
    }
    return new String(data, start, end - start, StandardCharsets.UTF_8);
  }
}
