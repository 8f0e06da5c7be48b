package dev.gpufind.benchmarks.process;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes the calls to the JDK that a file lists, and prints the nanoseconds taken. It searches
 * nothing and checks nothing, so no finder that needs those calls can be faster.
 */
public final class BareCalls extends Thread {
  private static final int BATCH = 16;
  private static final int HEADER_BYTES = 64;

  private final List<Call> calls;
  private final AtomicInteger next;
  private final int batch;
  private boolean failed;

  private enum Kind {
    LIST,
    /** Counts a folder's subfolders and lists it. */
    COUNT_AND_LIST,
    /** Asks for the least that shows a folder to be unchanged. */
    STAMP,
    /** Finds that a name is not there. */
    MISS,
    READ_HEADER
  }

  private record Call(Kind kind, Path path) {}

  private BareCalls(List<Call> calls, AtomicInteger next, int batch) {
    this.calls = calls;
    this.next = next;
    this.batch = batch;
  }

  /** Takes a file of lines such as {@code LIST /usr}, and the number of threads. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<Call> calls = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] words = line.split(" ", 2);
      calls.add(new Call(Kind.valueOf(words[0]), Path.of(words[1])));
    }
    int count = Integer.parseInt(args[1]);
    int batch = calls.size() > BATCH * count ? BATCH : 1;
    AtomicInteger next = new AtomicInteger();
    List<BareCalls> threads = new ArrayList<>();
    // Loading the switch's table is no part of the calls.
    succeeds(new Call(Kind.MISS, Path.of("")));
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      threads.add(new BareCalls(calls, next, batch));
      threads.get(i).start();
    }
    for (BareCalls thread : threads) {
      thread.join();
      if (thread.failed) {
        throw new IOException("a path is not what its call expects");
      }
    }
    System.out.println(System.nanoTime() - start);
  }

  @Override
  public void run() {
    for (int first = next.getAndAdd(batch); first < calls.size(); first = next.getAndAdd(batch)) {
      for (int i = first; i < Math.min(first + batch, calls.size()); i++) {
        failed |= !succeeds(calls.get(i));
      }
    }
  }

  private static boolean succeeds(Call call) {
    Path path = call.path;
    try {
      return switch (call.kind) {
        case LIST -> path.toFile().list() != null;
        case COUNT_AND_LIST -> has(path, "unix:nlink") && path.toFile().list() != null;
        case STAMP -> has(path, "unix:dev,ino,ctime");
        case MISS -> !path.toFile().exists();
        case READ_HEADER -> hasHeader(path);
      };
    } catch (IOException e) {
      return false;
    }
  }

  /** Only the "unix" view has the change time and the link count. */
  private static boolean has(Path path, String attributes) throws IOException {
    return !Files.readAttributes(path, attributes, LinkOption.NOFOLLOW_LINKS).isEmpty();
  }

  private static boolean hasHeader(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      return file.read(new byte[HEADER_BYTES]) > 0;
    }
  }
}
