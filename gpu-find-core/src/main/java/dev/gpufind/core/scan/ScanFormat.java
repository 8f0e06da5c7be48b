package dev.gpufind.core.scan;

import dev.gpufind.core.index.Stamp;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a stored scan: a header, the folders depth first, and a checksum. Each folder begins
 * with the size of its whole tree, which can thus be skipped or copied unread.
 */
final class ScanFormat {
  static final List<Region> REGIONS = List.of(Region.values());
  static final int SIZE_BYTES = 4;
  static final int COUNT_BYTES = 3;

  /** Raise the number when the format or the regions change; older files are then rebuilt. */
  private static final String MAGIC = "gpu-find scan index 2\n";

  private byte[] data = new byte[1 << 16];
  private int at;

  private ScanFormat() {}

  static byte[] write(String key, Folder top) {
    ScanFormat out = new ScanFormat();
    out.putText(MAGIC + key);
    out.putFolder(top);
    out.put(checksum(out.data, out.at), 4);
    return Arrays.copyOf(out.data, out.at);
  }

  /** Returns the top, or null if the bytes are damaged or of another version, tree or providers. */
  static @Nullable StoredFolder read(String key, byte[] data) {
    ScanFormat header = new ScanFormat();
    header.putText(MAGIC + key);
    int end = data.length - 4;
    try {
      boolean sound =
          Arrays.equals(data, 0, header.at, header.data, 0, header.at)
              && number(data, end, 4) == checksum(data, end);
      return sound ? new StoredFolder(data, header.at, end) : null;
    } catch (IndexOutOfBoundsException e) {
      return null;
    }
  }

  static int number(byte[] data, int at, int width) {
    int value = 0;
    for (int i = 0; i < width; i++) {
      value |= (data[at + i] & 0xff) << (8 * i);
    }
    return value;
  }

  private static int checksum(byte[] data, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(data, 0, length);
    return (int) checksum.getValue();
  }

  private void putFolder(Folder folder) {
    int start = at;
    put(0, SIZE_BYTES);
    putText(folder.name);
    Stamp stamp = folder.stamp;
    put(REGIONS.indexOf(folder.region) * 2L + (stamp == null ? 0 : 1), 1);
    if (stamp != null) {
      put(stamp.device(), 8);
      put(stamp.inode(), 8);
      put(stamp.modified(), 8);
      put(stamp.changed(), 8);
      put(stamp.links(), 4);
    }
    put(folder.marks.length, COUNT_BYTES);
    for (String mark : folder.marks) {
      putText(mark);
    }
    for (Folder subfolder : folder.subfolders) {
      putFolder(subfolder);
    }
    if (folder.reused != null) {
      copyOthers(folder.reused, folder.subfolders);
    }
    int end = at;
    at = start;
    put(end - start, SIZE_BYTES);
    at = end;
  }

  private void copyOthers(StoredFolder folder, List<Folder> written) {
    Set<String> names = new HashSet<>();
    for (Folder subfolder : written) {
      names.add(subfolder.name);
    }
    for (StoredFolder subfolder : Objects.requireNonNull(folder.subfolders())) {
      if (!names.contains(subfolder.name)) {
        putBytes(subfolder.data, subfolder.start, subfolder.end - subfolder.start);
      }
    }
  }

  private void putText(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    put(bytes.length, COUNT_BYTES);
    putBytes(bytes, 0, bytes.length);
  }

  private void putBytes(byte[] bytes, int from, int count) {
    reserve(count);
    System.arraycopy(bytes, from, data, at, count);
    at += count;
  }

  private void put(long value, int width) {
    reserve(width);
    for (int i = 0; i < width; i++) {
      data[at++] = (byte) (value >>> (8 * i));
    }
  }

  private void reserve(int count) {
    if (at + count > data.length) {
      data = Arrays.copyOf(data, 2 * (at + count));
    }
  }
}
