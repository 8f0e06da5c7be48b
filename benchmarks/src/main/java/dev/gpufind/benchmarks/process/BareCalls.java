package dev.gpufind.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes one kind of call to the JDK for each of a file's paths, and prints the nanoseconds taken.
 * It searches nothing and checks nothing, so no finder that needs those calls can be faster.
 */
public final class BareCalls extends Thread {
  private static final int BATCH = 16;

  private final List<Path> paths;
  private final AtomicInteger next;
  private final int batch;
  private final boolean stamps;
  private final boolean lists;
  private boolean failed;

  private BareCalls(List<Path> paths, AtomicInteger next, int batch, String calls) {
    this.paths = paths;
    this.next = next;
    this.batch = batch;
    stamps = calls.contains("stamp");
    lists = calls.contains("list");
  }

  /** Takes the file, the number of threads, and {@code stamp}, {@code list} or both in one word. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<Path> paths = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      paths.add(Path.of(line));
    }
    int count = Integer.parseInt(args[1]);
    int batch = paths.size() > BATCH * count ? BATCH : 1;
    AtomicInteger next = new AtomicInteger();
    List<BareCalls> threads = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      threads.add(new BareCalls(paths, next, batch, args[2]));
      threads.get(i).start();
    }
    for (BareCalls thread : threads) {
      thread.join();
      if (thread.failed) {
        throw new IOException("a path is no folder that can be read");
      }
    }
    System.out.println(System.nanoTime() - start);
  }

  @Override
  public void run() {
    for (int first = next.getAndAdd(batch); first < paths.size(); first = next.getAndAdd(batch)) {
      for (int i = first; i < Math.min(first + batch, paths.size()); i++) {
        failed |= !call(paths.get(i));
      }
    }
  }

  private boolean call(Path path) {
    try {
      // Only the "unix" view has the change time and the link count; one attribute is its cheapest.
      return (!stamps || Files.getAttribute(path, "unix:nlink", LinkOption.NOFOLLOW_LINKS) != null)
          && (!lists || path.toFile().list() != null);
    } catch (IOException e) {
      return false;
    }
  }
}
