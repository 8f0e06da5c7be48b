package dev.gpufind.core.deadline;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads of one finder, and the accesses that are under way on them. */
public final class Deadline implements ThreadFactory {
  private static final long IDLE_SECONDS = 3;

  /** Setting up a pool costs a cold JVM more than a few threads do. */
  private static final int QUERIES_BEFORE_POOL = 2;

  private static final int MAX_STUCK = 2500;

  /** Calls made this close together may reach a mount in either order, as threads get to run. */
  private static final long OVERTAKING_NANOS = 100_000_000;

  final long timeoutNanos;

  /** With this many accesses under way, dead places condemn their neighbours. */
  final int maxStuck;

  /** Asked once, since in a container the answer is read from files. */
  final int cores = Runtime.getRuntime().availableProcessors();

  /** One access a subject, across queries: that is why a dead place holds only one thread. */
  final ConcurrentHashMap<Object, Access> underWay = new ConcurrentHashMap<>();

  private final AtomicInteger queries = new AtomicInteger();
  private @Nullable Executor pool;

  public Deadline(long timeoutNanos) {
    this(timeoutNanos, MAX_STUCK);
  }

  Deadline(long timeoutNanos, int maxStuck) {
    this.timeoutNanos = timeoutNanos;
    this.maxStuck = maxStuck;
  }

  /**
   * Runs a job on daemon threads and waits for it.
   *
   * @throws CancellationException if the calling thread is interrupted, which it then stays
   */
  public <T> T run(Job<T> job) {
    if (queries.get() <= QUERIES_BEFORE_POOL) {
      queries.incrementAndGet();
    }
    return new Crew<>(this, job).supervise();
  }

  /** Tells whether a provider is in a computation that has outlasted its time. */
  public boolean isHung(String provider) {
    Access access = underWay.get(provider);
    return access != null && access.isExpired(System.nanoTime());
  }

  boolean isCrowded() {
    return underWay.size() >= maxStuck;
  }

  /**
   * Restarts the clocks of the accesses that may be queued behind one that has just been answered.
   * A mount may serve one call at a time, and then their silence is only our own queue.
   */
  void excuseThoseBehind(Access answered, long now) {
    for (Access other : underWay.values()) {
      if (other.subject instanceof Subject
          && answered.asked - other.asked <= OVERTAKING_NANOS
          && !other.isExpired(now)) {
        other.lastHeard = now;
      }
    }
  }

  void release(Access access) {
    underWay.remove(access.subject, access);
    access.finish();
  }

  void start(Shift shift) {
    if (queries.get() <= QUERIES_BEFORE_POOL) {
      newThread(shift).start();
    } else {
      pool().execute(shift);
    }
  }

  private synchronized Executor pool() {
    if (pool == null) {
      pool =
          new ThreadPoolExecutor(
              0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), this);
    }
    return pool;
  }

  /** Returns the timeout as a message shows it. */
  public String describeTimeout() {
    long millis = timeoutNanos / 1_000_000;
    return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
  }

  @Override
  public Thread newThread(Runnable body) {
    return new Shift.Carrier(body);
  }
}
