package dev.gpufind.core.deadline;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part in one query. Every disk access and all provider code announce themselves here.
 */
public final class Shift implements Runnable {
  private static final long SLOW_ACCESS_NANOS = 400_000;
  private static final int SLOW_SCORE = 10;
  private static final long NETWORK_NANOS = 4_000_000;
  private static final long MIN_WAIT_MILLIS = 10;
  private static final long MAX_WAIT_MILLIS = 250;

  final boolean scouting;
  final @Nullable Work work;
  final ProviderClock clock;
  volatile boolean abandoned;

  private final Crew<?> crew;
  private final Silences silences;
  private volatile @Nullable Access own;
  private volatile @Nullable Access awaited;
  private long lastLatency;
  private int slowScore;

  /** Thrown through a query's code on a thread whose answer nobody waits for any more. */
  public static final class Dismissed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Dismissed() {
      super("the query is over", null, false, false);
    }
  }

  static final class Carrier extends Thread {
    private @Nullable Shift shift;

    Carrier(Runnable body) {
      super(null, body, "gpu-find", 0, false);
      setDaemon(true);
    }
  }

  Shift(Crew<?> crew, boolean scouting, @Nullable Work work) {
    this.crew = crew;
    this.scouting = scouting;
    this.work = work;
    clock = new ProviderClock(crew.deadline);
    silences = scouting ? crew.scoutSilences : crew.silences;
  }

  /** Returns the calling thread's shift. */
  public static Shift current() {
    if (Thread.currentThread() instanceof Carrier carrier && carrier.shift != null) {
      return carrier.shift;
    }
    throw new IllegalStateException("a view of the machine was used outside its query's threads");
  }

  @Override
  public void run() {
    Carrier carrier = (Carrier) Thread.currentThread();
    carrier.shift = this;
    try {
      crew.perform(this);
    } finally {
      carrier.shift = null;
    }
  }

  /**
   * Asks to touch a path. If this returns true, {@link #leave} must follow.
   *
   * @param name the path's last name
   * @return false if the path has stayed silent for too long
   * @throws Dismissed instead of that, in work that {@linkplain Work#mayGoUnused may go unused}
   */
  public boolean enter(Path path, String name) {
    Subject subject = new Subject(path, name);
    long now = System.nanoTime();
    checkWanted();
    clock.pause(now);
    Access mine = new Access(subject, now, crew.deadline.timeoutNanos);
    while (!silences.hasTreeAround(path)) {
      Access other = null;
      if (!crew.silences.has(subject)) {
        other = crew.deadline.underWay.putIfAbsent(subject, mine);
        if (other == null) {
          own = mine;
          return true;
        }
      }
      if (other == null || !await(other)) {
        giveUp(path);
        break;
      }
      mine.askAgain(System.nanoTime());
    }
    clock.resume(System.nanoTime());
    if (!scouting && work != null && work.mayGoUnused()) {
      throw new Dismissed();
    }
    return false;
  }

  /** Says that a path has stayed silent, which counts against its tree once threads run out. */
  public void giveUp(Path path) {
    if (crew.deadline.isCrowded()) {
      silences.addTreeAround(path);
    }
  }

  /** Says that the disk has answered, and the access goes on. */
  public void heard() {
    checkWanted();
    Access access = own;
    if (access != null) {
      long now = System.nanoTime();
      noteAnswer(access, now);
      access.askAgain(now);
    }
  }

  private void noteAnswer(Access access, long now) {
    lastLatency = now - access.asked;
    if (lastLatency > Crew.STUCK_NANOS && !access.isExpired(now)) {
      crew.heardSlowAnswer(now, Math.max(Crew.STUCK_NANOS, now - access.lastHeard));
      crew.deadline.excuseThoseBehind(access, now);
    }
  }

  /** Ends the access that {@link #enter} began. */
  public void leave() {
    Access access = Objects.requireNonNull(own);
    long now = System.nanoTime();
    noteAnswer(access, now);
    own = null;
    crew.deadline.release(access);
    clock.resume(now);
    // Slow storage shows as a run of slow accesses, a busy processor as a few scattered ones.
    slowScore = lastLatency > SLOW_ACCESS_NANOS ? slowScore + 2 : Math.max(0, slowScore - 1);
    if (slowScore >= SLOW_SCORE && !crew.slowStorage) {
      crew.slowStorage = true;
      crew.staff();
    }
  }

  /**
   * Starts the clock on a provider's code. Time spent on the disk does not count.
   *
   * @return false if the provider has hung, in this query or an earlier one
   */
  public boolean enterProvider(String name) {
    leaveProvider();
    Access other = crew.deadline.underWay.get(name);
    if (crew.silences.has(name)) {
      return false;
    } else if (other != null && !await(other)) {
      if (!scouting) {
        crew.silences.add(name);
      }
      return false;
    }
    checkWanted();
    clock.start(name);
    return true;
  }

  /** Says that the core has control and is getting on, which restarts the provider's clock. */
  public void progress() {
    checkWanted();
    clock.restart();
  }

  public void leaveProvider() {
    clock.stop();
  }

  /** Lets helpers do some reading, as many as suit the storage. */
  public void share(Work shared) {
    crew.share(shared, scouting);
  }

  /** Shares work whose results the lead will use, even if a scout is the first to ask for it. */
  public void shareForLead(Work shared) {
    crew.share(shared, false);
  }

  public boolean isScouting() {
    return scouting;
  }

  /** Tells whether folders have been answering slowly in this query. */
  boolean isStorageSlow() {
    return crew.slowStorage;
  }

  /** Tells whether the next call may be to a slow mount, and should show that it gets on. */
  public boolean expectsDelay() {
    return crew.slowStorage || lastLatency > NETWORK_NANOS;
  }

  /** Returns the path on which this shift has been stuck past the timeout, if any. */
  public Optional<Path> deadPath() {
    Access access = own;
    return access != null && isDead(access, System.nanoTime())
        ? Optional.of(((Subject) access.subject).path())
        : Optional.empty();
  }

  /** Ends this thread's part if its answer is no longer wanted. */
  public void checkWanted() {
    if (abandoned || crew.over) {
      throw new Dismissed();
    }
  }

  private boolean await(Access other) {
    awaited = other;
    try {
      do {
        checkWanted();
        long now = System.nanoTime();
        if (isDead(other, now)) {
          return false;
        } else if (scouting && now - other.lastHeard > Crew.STUCK_NANOS) {
          crew.skipped.add(other);
          return false;
        }
      } while (!other.awaitBriefly(patience(other)));
      return true;
    } catch (InterruptedException e) {
      // Only a provider can have interrupted this thread; the clock still ends the wait.
      return true;
    } finally {
      awaited = null;
    }
  }

  /** Hundreds may wait at once, so each wakes only to see a clock run out or the query end. */
  private long patience(Access other) {
    long left = scouting ? 0 : other.timeLeft(System.nanoTime()) / 1_000_000 + 1;
    return Math.max(MIN_WAIT_MILLIS, Math.min(left, MAX_WAIT_MILLIS));
  }

  private boolean isDead(Access access, long now) {
    return access.isExpired(now) && crew.pulse.isSteady(now);
  }

  /** Returns how long its own access or flagged computation has gone unanswered. */
  long silence(long now) {
    Access access = own;
    access = access != null ? access : clock.flag();
    return access == null ? 0 : now - access.lastHeard;
  }

  /** Returns how long the access that it waits for has gone unanswered. */
  long waiting(long now) {
    Access access = awaited;
    return access == null ? 0 : now - access.lastHeard;
  }

  /** Returns the subject or the provider that has used up its time on this thread, if any. */
  @Nullable Object overdue(long now) {
    Access access = own;
    if (access != null && isDead(access, now)) {
      return access.subject;
    }
    return crew.pulse.isSteady(now) ? clock.overdue(now) : null;
  }
}
