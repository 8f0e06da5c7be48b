package dev.gpufind.core.scan;

import dev.gpufind.core.deadline.Shift;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One helper's way through a {@link Walk}, depth first. Its work is the names left in its folder
 * and those above, so helpers seldom meet, and another can take over from one that is stuck.
 */
final class Lane {
  final Shift shift;

  /** The folder whose name it is asking about, or has just read. */
  volatile Visit position;

  // Guarded by the lane.
  long folders;
  boolean hasNews;

  /** Whether its helper has ended or been given up on, so that what it reads no longer counts. */
  boolean closed;

  Lane(Shift shift, Visit start) {
    this.shift = shift;
    position = start;
  }

  /** Moves to the nearest folder with a name left, and returns that name's index; or -1. */
  synchronized int claim() {
    for (Visit visit = position; visit != null && !closed; visit = visit.parent) {
      int index = visit.isExhausted() ? -1 : visit.claim();
      if (index >= 0) {
        position = visit;
        return index;
      }
    }
    return -1;
  }

  /** Returns the path that it is stuck on, if any. Under the lock, it cannot take another name. */
  synchronized Optional<Path> closeIfStuck() {
    Optional<Path> dead = shift.deadPath();
    closed |= dead.isPresent();
    return dead;
  }

  /** Returns the highest folder on its way with names left, where most work is to be had. */
  @Nullable Visit spare() {
    Visit highest = null;
    for (Visit visit = position; visit != null; visit = visit.parent) {
      highest = visit.isExhausted() ? highest : visit;
    }
    return highest;
  }
}
