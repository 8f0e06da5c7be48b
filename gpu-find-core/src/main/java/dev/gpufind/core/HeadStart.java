package dev.gpufind.core;

import dev.gpufind.core.deadline.Work;
import dev.gpufind.core.machine.Target;

/**
 * Reads the system's libraries on a second core while a finder's first query loads its providers.
 * Nearly every query needs them, and the first disk accesses of a JVM are its slowest.
 */
final class HeadStart implements Work {
  private final Inquiry<?> inquiry;

  private volatile boolean claimed;

  HeadStart(Inquiry<?> inquiry) {
    this.inquiry = inquiry;
  }

  @Override
  public void help() {
    claimed = true;
    Target target = inquiry.target();
    if (target.platform().isLinux()) {
      target.loader().readAhead();
      inquiry.readAhead(target);
    }
  }

  @Override
  public int unclaimed() {
    return claimed ? 0 : 1;
  }

  @Override
  public int localHelpers(int cores) {
    return Math.min(1, cores - 1);
  }

  @Override
  public boolean mayGoUnused() {
    return true;
  }
}
