package dev.gpufind.core.scan;

import dev.gpufind.core.index.Stamp;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Folder} in the bytes of the last scan. Its subfolders are decoded by whichever helper
 * gets to it.
 */
final class StoredFolder {
  final String name;
  final Region region;
  final @Nullable Stamp stamp;
  final String[] marks;

  final byte[] data;
  final int start;
  final int end;
  private int at;

  /**
   * Decodes the folder at a position.
   *
   * @throws IndexOutOfBoundsException if it does not end by the limit
   */
  StoredFolder(byte[] data, int start, int limit) {
    this.data = data;
    this.start = start;
    at = start;
    end = at + Objects.checkIndex(number(ScanFormat.SIZE_BYTES), limit - start + 1);
    name = text();
    int flags = number(1);
    region = ScanFormat.REGIONS.get(flags / 2);
    stamp = flags % 2 == 0 ? null : new Stamp(wide(), wide(), wide(), wide(), number(4));
    int count = Objects.checkIndex(number(ScanFormat.COUNT_BYTES), data.length - at);
    marks = count == 0 ? Folder.NO_NAMES : new String[count];
    for (int i = 0; i < count; i++) {
      marks[i] = text();
    }
    Objects.checkFromToIndex(at, end, limit);
  }

  /** Returns its subfolders, or null if their bytes make no sense. */
  @Nullable List<StoredFolder> subfolders() {
    if (at == end) {
      return List.of();
    }
    List<StoredFolder> all = new ArrayList<>();
    try {
      for (int next = at; next < end; ) {
        StoredFolder subfolder = new StoredFolder(data, next, end);
        all.add(subfolder);
        next = subfolder.end;
      }
    } catch (IndexOutOfBoundsException e) {
      return null;
    }
    return all;
  }

  private String text() {
    int length = number(ScanFormat.COUNT_BYTES);
    String text = new String(data, at, length, StandardCharsets.UTF_8);
    at += length;
    return text;
  }

  private long wide() {
    return Integer.toUnsignedLong(number(4)) | (long) number(4) << 32;
  }

  private int number(int width) {
    int value = ScanFormat.number(data, at, width);
    at += width;
    return value;
  }
}
