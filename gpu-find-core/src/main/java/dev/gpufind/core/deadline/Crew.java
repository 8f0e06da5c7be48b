package dev.gpufind.core.deadline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads of one query, watched from the caller's. */
final class Crew<T> {
  /** Silence after which other dead places are looked for. Cold class loading stays below it. */
  private static final long ALARM_NANOS = 100_000_000;

  /** Silence after which, once alarmed, a thread counts as stuck and is replaced. */
  static final long STUCK_NANOS = 10_000_000;

  private static final long CALM_TICK_NANOS = 25_000_000;
  private static final long LONG_STALL_NANOS = 500_000_000;
  private static final int SLOW_STORAGE_HELPERS = 32;

  /** Threads beyond {@link Deadline#maxStuck}, for scouts and for helpers that only wait. */
  private static final int RESERVE = 256;

  final Deadline deadline;
  final Pulse pulse = new Pulse(System.nanoTime());
  final Silences silences = new Silences();

  /** Kept apart, since scouts take slow places for dead. */
  final Silences scoutSilences = new Silences();

  /** The accesses that scouts did not wait for. */
  final Set<Access> skipped = ConcurrentHashMap.newKeySet();

  volatile boolean over;
  volatile boolean slowStorage;

  private final Job<T> job;
  private final Thread caller = Thread.currentThread();
  private final List<Shift> shifts = new ArrayList<>();
  private final Map<Work, Boolean> scoutingByWork = new LinkedHashMap<>();
  private @Nullable Shift lead;
  private @Nullable Shift scout;
  private @Nullable Object overdue;
  private boolean alarmed;
  private boolean scouted;
  private boolean finished;
  private volatile long answeringUntil = System.nanoTime();
  private volatile @Nullable T result;
  private volatile @Nullable Throwable failure;

  Crew(Deadline deadline, Job<T> job) {
    this.deadline = deadline;
    this.job = job;
    Work early = job.headStart();
    if (early != null) {
      scoutingByWork.put(early, false);
    }
  }

  T supervise() {
    try {
      while (!caller.isInterrupted()) {
        inspect();
        LockSupport.parkNanos(this, alarmed ? STUCK_NANOS : CALM_TICK_NANOS);
        T answer = result;
        Throwable thrown = failure;
        if (answer != null) {
          return answer;
        } else if (thrown instanceof RuntimeException exception) {
          throw exception;
        } else if (thrown instanceof Error error) {
          throw error;
        } else if (thrown != null) {
          throw new IllegalStateException(thrown);
        }
      }
      flagProviders();
      throw new CancellationException("the query was interrupted");
    } finally {
      over = true;
    }
  }

  /** Nobody will watch these threads again, and the next query must not join one that hangs. */
  private synchronized void flagProviders() {
    for (Shift shift : shifts) {
      shift.clock.flagIfLongerThan(0, System.nanoTime());
    }
  }

  private synchronized void inspect() {
    if (finished) {
      return;
    }
    long now = System.nanoTime();
    boolean stoodStill = pulse.beat(now) > LONG_STALL_NANOS;
    for (Shift shift : shifts) {
      if (stoodStill) {
        shift.clock.restart();
      }
      shift.clock.flagIfLongerThan(ProviderClock.SLOW_NANOS, now);
      if (shift.silence(now) > ALARM_NANOS || shift.waiting(now) > ALARM_NANOS) {
        alarmed = true;
        slowStorage = true;
      }
    }
    Object expired = lead == null ? null : lead.overdue(now);
    // Seen on two ticks, since the lead's clocks are read while it runs.
    if (lead != null && expired != null && expired == overdue) {
      silences.add(expired);
      lead.abandoned = true;
      lead = null;
    }
    overdue = expired;
    if (lead == null) {
      lead = start(false, null);
    }
    if (alarmed) {
      sendScout(lead, now);
    }
    staff();
  }

  private void sendScout(Shift leader, long now) {
    boolean stuck = Math.max(leader.silence(now), leader.waiting(now)) > ALARM_NANOS;
    if (scouted && stuck && skippedHasAnswered()) {
      // It was only slow, and dead places may lie behind it.
      skipped.clear();
      job.forgetScouting();
      scouted = false;
      scout = null;
    }
    if (!scouted && (scout == null || (scout.silence(now) > STUCK_NANOS && !isFanningOut(now)))) {
      if (scout != null) {
        scout.abandoned = true;
      }
      scout = shifts.size() < deadline.maxStuck + 2 * RESERVE ? start(true, null) : null;
    }
  }

  /**
   * Tells whether helpers are still spreading over dead places that a new scout would only repeat.
   */
  private boolean isFanningOut(long now) {
    for (Map.Entry<Work, Boolean> work : scoutingByWork.entrySet()) {
      if (work.getValue() && work.getKey().unclaimed() > 0) {
        return now - answeringUntil > 0 && !deadline.isCrowded();
      }
    }
    return false;
  }

  private boolean skippedHasAnswered() {
    for (Access access : skipped) {
      if (access.isOver()) {
        return true;
      }
    }
    return false;
  }

  /** Notes that slow storage has answered: more threads would only lengthen its queue. */
  void heardSlowAnswer(long now, long latency) {
    answeringUntil = now + Math.min(2 * latency, 2 * ALARM_NANOS);
  }

  synchronized void share(Work work, boolean scouting) {
    scoutingByWork.put(work, scouting);
    staff(work);
  }

  /** Gives each piece of shared work the helpers that suit the storage, not counting stuck ones. */
  synchronized void staff() {
    for (Work work : new ArrayList<>(scoutingByWork.keySet())) {
      staff(work);
    }
  }

  private void staff(Work work) {
    int unclaimed = work.unclaimed();
    if (unclaimed == 0) {
      scoutingByWork.remove(work);
      return;
    }
    int usual = slowStorage ? SLOW_STORAGE_HELPERS : work.localHelpers(deadline.cores);
    if (usual == 0 || over) {
      return;
    }
    long now = System.nanoTime();
    boolean replaces = alarmed && now - answeringUntil > 0;
    int working = 0;
    int stuck = 0;
    int hopeful = 0;
    for (Shift shift : shifts) {
      if (shift.work == work) {
        long silence = shift.silence(now);
        hopeful += silence > deadline.timeoutNanos ? 0 : 1;
        if (replaces && silence > STUCK_NANOS) {
          stuck++;
        } else {
          working++;
        }
      }
    }
    // Doubling gets the clocks of thousands of dead places running within a few ticks.
    int wanted = Math.min(Math.max(usual, stuck) - working, unclaimed);
    int room = deadline.isCrowded() ? 0 : deadline.maxStuck + RESERVE - shifts.size();
    // A scan has only its helpers, so it gets one whatever the room.
    int starts = Math.min(wanted, Math.max(room, hopeful == 0 ? 1 : 0));
    for (int i = 0; i < starts; i++) {
      start(scoutingByWork.getOrDefault(work, false), work);
    }
  }

  private Shift start(boolean scouting, @Nullable Work work) {
    Shift shift = new Shift(this, scouting, work);
    deadline.start(shift);
    shifts.add(shift);
    return shift;
  }

  /** Runs on the shift's own thread. */
  void perform(Shift shift) {
    T answer = null;
    Throwable thrown = null;
    try {
      if (shift.work == null) {
        answer = job.run(shift.scouting);
      } else {
        shift.work.help();
      }
    } catch (Throwable e) {
      // Only the lead's counts: what fails a helper or a scout fails the lead when it gets there.
      thrown = e;
    }
    shift.leaveProvider();
    synchronized (this) {
      shifts.remove(shift);
      scouted |= shift == scout;
      if (shift == lead) {
        finished = true;
        result = answer;
        failure = thrown;
        LockSupport.unpark(caller);
      }
    }
  }
}
