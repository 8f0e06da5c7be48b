package dev.gpufind.core.scan;

import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.deadline.Work;
import dev.gpufind.core.index.Disk;
import dev.gpufind.core.index.Node;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One tree, walked by helpers. Each step is one name, so a dead mount costs its folder nothing
 * else. Links are not followed.
 */
final class Walk implements Work {
  private static final int MAX_LOCAL_HELPERS = 8;
  private static final long POLL_MILLIS = 20;

  final Folder top = new Folder("", Region.ANY);

  private final FolderReader reader;
  private final boolean keepsListings;

  /** Stands above the top, with that as its one name. */
  private final Visit start;

  private final List<Lane> lanes = new ArrayList<>();
  private final Set<Lane> busy = new HashSet<>();
  private final Set<String> hits = ConcurrentHashMap.newKeySet();
  private final Map<String, String> unreadable = new TreeMap<>();
  private final Set<String> silent = new TreeSet<>();
  private volatile boolean anyIdle;
  private boolean done;

  /**
   * What a walk found.
   *
   * @param hits the folders that may hold a toolkit, as sorted paths from the top
   * @param unreadable the reason for each path that could not be read
   * @param hasNews whether some listing is worth storing
   */
  record Result(
      List<String> hits, Map<String, String> unreadable, List<String> silent, boolean hasNews) {}

  Walk(
      Disk disk,
      Markers markers,
      Node tree,
      Set<Path> forbidden,
      @Nullable StoredFolder earlier,
      boolean keeps) {
    keepsListings = keeps;
    start = new Visit(new Folder("", Region.ANY), tree.host(), null);
    // Under the index's name for it, so that the two share one thread if it is dead.
    start.names = new String[] {tree.name()};
    start.paths = List.of(tree.host());
    start.earlier = earlier == null ? List.of() : List.of(earlier);
    reader = new FolderReader(disk, markers, forbidden, start, top);
  }

  @Override
  public void help() {
    Lane lane = new Lane(Shift.current(), start);
    synchronized (this) {
      lanes.add(lane);
    }
    try {
      while (findWork(lane)) {
        int index = lane.claim();
        while (index >= 0 && step(lane, index)) {
          index = lane.claim();
        }
      }
    } finally {
      close(lane, lane.position.path, "the scan broke off here");
    }
  }

  /**
   * Waits until there is a folder with names left, and tells whether the lane is to go on there.
   */
  private synchronized boolean findWork(Lane lane) {
    busy.remove(lane);
    while (!done && !lane.closed) {
      Visit spare = spare();
      if (spare != null) {
        lane.position = spare;
        return busy.add(lane);
      } else if (busy.isEmpty()) {
        break;
      }
      anyIdle = true;
      pause();
      lane.shift.checkWanted();
    }
    notifyAll();
    return false;
  }

  private @Nullable Visit spare() {
    Visit found = start.isExhausted() ? null : start;
    for (int i = 0; found == null && i < lanes.size(); i++) {
      found = lanes.get(i).spare();
    }
    return found;
  }

  /** Asks about one name, and tells whether the lane is still open. */
  private boolean step(Lane lane, int index) {
    Visit parent = lane.position;
    Path path = parent.pathOf(index);
    if (!lane.shift.enter(path, parent.names[index])) {
      return failed(lane, path, null);
    }
    try {
      return finished(lane, reader.read(parent, index, path));
    } catch (NoSuchFileException e) {
      return distrust(lane);
    } catch (IOException e) {
      return failed(lane, path, Disk.reason(e));
    } finally {
      lane.shift.leave();
    }
  }

  private boolean finished(Lane lane, @Nullable Visit visit) {
    synchronized (lane) {
      if (lane.closed || visit == null) {
        return !lane.closed;
      }
      lane.folders++;
      lane.hasNews |= visit.isNews;
      if (keepsListings && (visit.folder.reused == null || lane.position.folder.reused == null)) {
        visit.attach();
      }
      if (visit.folder.mayHoldToolkit()) {
        hits.add(visit.relative());
      }
      if (visit.isExhausted()) {
        return true;
      }
      lane.position = visit;
    }
    if (anyIdle) {
      wakeIdle();
    }
    return true;
  }

  private synchronized void wakeIdle() {
    anyIdle = false;
    notifyAll();
  }

  /** Has a lane's folder listed again next time, and tells whether the lane is still open. */
  private synchronized boolean distrust(Lane lane) {
    boolean open = busy.contains(lane);
    if (open) {
      lane.position.folder.stamp = null;
      lane.position.attach();
    }
    return open;
  }

  /** Notes a path that was unreadable for a reason, or with none, silent. */
  private synchronized boolean failed(Lane lane, Path path, @Nullable String reason) {
    if (!distrust(lane)) {
      return false;
    }
    if (reason == null) {
      silent.add(path.toString());
    } else {
      unreadable.put(path.toString(), reason);
    }
    return true;
  }

  /** Ends a lane. If it was in the middle of a name, that has {@link #failed}. */
  private synchronized void close(Lane lane, Path path, @Nullable String reason) {
    synchronized (lane) {
      lane.closed = true;
    }
    failed(lane, path, reason);
    if (busy.remove(lane)) {
      notifyAll();
    }
  }

  /** Waits a little for the end of the walk, giving up on helpers that are stuck. */
  synchronized @Nullable Result poll() {
    if (unclaimed() > 0) {
      pause();
      for (Lane lane : new ArrayList<>(busy)) {
        Optional<Path> dead = lane.closeIfStuck();
        if (dead.isPresent()) {
          close(lane, dead.get(), null);
          Shift.current().giveUp(dead.get());
        }
      }
      return null;
    }
    done = true;
    notifyAll();
    boolean hasNews = false;
    for (Lane lane : lanes) {
      hasNews |= lane.hasNews;
    }
    return new Result(List.copyOf(new TreeSet<>(hits)), unreadable, List.copyOf(silent), hasNews);
  }

  synchronized long foldersRead() {
    long folders = 0;
    for (Lane lane : lanes) {
      synchronized (lane) {
        folders += lane.folders;
      }
    }
    return folders;
  }

  @SuppressWarnings("WaitNotInLoop") // Both callers loop.
  private void pause() {
    try {
      wait(POLL_MILLIS);
    } catch (InterruptedException e) {
      // Queries end by their own flag; an interrupt here can only be a provider's.
      Shift.current().checkWanted();
    }
  }

  @Override
  public synchronized int unclaimed() {
    return done || (busy.isEmpty() && spare() == null) ? 0 : Integer.MAX_VALUE;
  }

  @Override
  public int localHelpers(int cores) {
    return Math.min(MAX_LOCAL_HELPERS, cores);
  }

  @Override
  public boolean mayGoUnused() {
    return false;
  }
}
