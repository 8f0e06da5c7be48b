package dev.gpufind.core.scan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32;

/** Opens the format of the scan index to the fuzzer. */
public final class ScanIndexSample {
  private static final String KEY = "key";

  private ScanIndexSample() {}

  /** Returns a sound index of two folders. */
  public static byte[] bytes() {
    Folder top = new Folder("opt", Region.ANY);
    Folder include = new Folder("include", Region.INCLUDE);
    include.marks = new String[] {"cuda.h"};
    top.subfolders.add(include);
    return ScanFormat.write(KEY, top);
  }

  /** Reads the bytes as they are, and with the checksum mended so that the parser gets to them. */
  public static boolean accepts(byte[] data) {
    byte[] mended = data.clone();
    if (data.length >= 4) {
      CRC32 checksum = new CRC32();
      checksum.update(data, 0, data.length - 4);
      ByteBuffer.wrap(mended)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(data.length - 4, (int) checksum.getValue());
    }
    return isWhole(ScanFormat.read(KEY, data)) || isWhole(ScanFormat.read(KEY, mended));
  }

  private static boolean isWhole(StoredFolder folder) {
    List<StoredFolder> subfolders = folder == null ? null : folder.subfolders();
    return subfolders != null && subfolders.stream().allMatch(ScanIndexSample::isWhole);
  }
}
