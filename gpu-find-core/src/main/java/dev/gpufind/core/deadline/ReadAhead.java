package dev.gpufind.core.deadline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of items that the lead takes in order while helpers read them ahead of it. The lead waits
 * for no helper for long: what is not ready it reads itself, with the same result.
 *
 * @param <T> an item
 * @param <R> what comes of reading one
 */
public abstract class ReadAhead<T, R> implements Work {
  private static final int MAX_LOCAL_HELPERS = 3;

  /** How long the lead waits for an item that a helper is in the middle of. */
  private static final long PATIENCE_MILLIS = 20;

  private final List<T> items;
  private final int worthHelpers;
  private final List<@Nullable R> results;
  private final boolean[] finished;
  private int front;
  private int back;
  private boolean awaited;

  /**
   * Prepares the list.
   *
   * @param worthHelpers the number of items from which a second thread pays on a local disk
   */
  protected ReadAhead(List<T> items, int worthHelpers) {
    this.items = items;
    this.worthHelpers = worthHelpers;
    back = items.size();
    finished = new boolean[back];
    results = new ArrayList<>(Collections.<@Nullable R>nCopies(back, null));
  }

  protected abstract R read(T item);

  public final List<T> items() {
    return items;
  }

  /** Offers the items to helpers. */
  public final void start() {
    if (items.size() > 1) {
      Shift.current().share(this);
    }
  }

  /** Returns an item's result. The lead must ask in order. */
  public final R take(int index) {
    R ready = ready(index);
    return ready != null ? ready : read(items.get(index));
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early only means reading the item again.
  private synchronized @Nullable R ready(int index) {
    boolean claimed = index >= back;
    front = Math.max(front, index + 1);
    if (claimed && !finished[index] && !Shift.current().isStorageSlow()) {
      awaited = true;
      try {
        wait(PATIENCE_MILLIS);
      } catch (InterruptedException e) {
        Shift.current().checkWanted();
      }
    }
    return results.set(index, null);
  }

  @Override
  public final void help() {
    Shift shift = Shift.current();
    for (int index = claim(shift); index >= 0; index = claim(shift)) {
      try {
        publish(index, read(items.get(index)));
      } catch (Shift.Dismissed e) {
        // It met a silent place. If the query is over instead, the next claim says so.
        publish(index, null);
      }
    }
  }

  /** On fast storage helpers work from the far end, or they would keep meeting the lead. */
  private synchronized int claim(Shift shift) {
    shift.checkWanted();
    if (front >= back) {
      return -1;
    }
    return shift.isStorageSlow() ? front++ : --back;
  }

  private synchronized void publish(int index, @Nullable R result) {
    finished[index] = true;
    results.set(index, result);
    if (awaited && index == front - 1) {
      notifyAll();
    }
  }

  @Override
  public final synchronized int unclaimed() {
    return Math.max(0, back - front);
  }

  @Override
  public final int localHelpers(int cores) {
    return items.size() < worthHelpers ? 0 : Math.min(MAX_LOCAL_HELPERS, cores - 1);
  }

  @Override
  public boolean mayGoUnused() {
    return true;
  }
}
