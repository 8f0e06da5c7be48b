package dev.gpufind.core.deadline;

import org.jspecify.annotations.Nullable;

/** A query, which may be run several times over. */
public interface Job<T> {
  /**
   * Runs it.
   *
   * @param scouting whether slow places are skipped, so that nothing learned may reach the answer
   */
  T run(boolean scouting);

  /** Returns what helpers may read from the very start, if anything. */
  default @Nullable Work headStart() {
    return null;
  }

  /** Drops what scouts have learned, so that the next one starts afresh. */
  default void forgetScouting() {}
}
