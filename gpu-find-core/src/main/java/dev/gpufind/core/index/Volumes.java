package dev.gpufind.core.index;

import dev.gpufind.core.deadline.Shift;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What each mounted file system can be trusted with, by its type. */
public final class Volumes {
  /** Btrfs, overlayfs and network mounts report link counts that say nothing of subfolders. */
  private static final Set<String> COUNTING = Set.of("ext2", "ext3", "ext4", "xfs", "tmpfs");

  /** FUSE may report constant times, and a network mount's clock may differ from ours. */
  private static final Set<String> STAMPING =
      Set.of("ext2", "ext3", "ext4", "xfs", "tmpfs", "btrfs", "overlay", "zfs", "f2fs", "apfs");

  private static final Set<String> VIRTUAL = Set.of("proc", "sysfs", "devtmpfs", "cgroup2");

  private final Map<Long, Volume> byDevice = new ConcurrentHashMap<>();
  private volatile @Nullable Volume last;

  /**
   * One mounted file system.
   *
   * @param countsSubfolders whether a folder's link count is two more than its subfolders
   * @param stampsChanges whether a folder's stamp changes with its names
   * @param isVirtual whether the kernel makes up its contents
   */
  public record Volume(
      long device, boolean countsSubfolders, boolean stampsChanges, boolean isVirtual) {}

  public Volume of(Path folder, Stamp stamp) {
    Volume volume = last;
    if (volume != null && volume.device == stamp.device()) {
      return volume;
    }
    volume = byDevice.get(stamp.device());
    if (volume == null) {
      String type = readType(folder, stamp.device());
      volume =
          new Volume(
              stamp.device(),
              COUNTING.contains(type),
              STAMPING.contains(type),
              VIRTUAL.contains(type));
      byDevice.put(stamp.device(), volume);
      Shift.current().heard();
    }
    last = volume;
    return volume;
  }

  /**
   * The JDK takes the first mount at a folder, which is the hidden one where mounts are stacked. So
   * it is asked only about devices that the kernel's table lacks: Btrfs subvolumes, and macOS's.
   */
  private static String readType(Path folder, long device) {
    String type = typeIn(mountTable(), device);
    try {
      return type.isEmpty() ? Files.getFileStore(folder).type() : type;
    } catch (IOException | InvalidPathException e) {
      return "";
    }
  }

  private static String mountTable() {
    try (InputStream table = new FileInputStream("/proc/self/mountinfo")) {
      return new String(table.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /** Returns a device's type from lines like {@code 36 35 8:1 / /mnt rw - ext4 /dev/sda1 rw}. */
  static String typeIn(String table, long device) {
    // Linux packs the numbers as 12 bits of the minor, 12 of the major, and the minor's low 8.
    long major = (device >>> 8) & 0xfff;
    long minor = (device & 0xff) | ((device >>> 12) & 0xfff00);
    int line = table.indexOf(" " + major + ":" + minor + " /");
    int dash = line < 0 ? -1 : table.indexOf(" - ", line);
    int end = dash < 0 ? -1 : table.indexOf(' ', dash + 3);
    return end < 0 ? "" : table.substring(dash + 3, end);
  }
}
