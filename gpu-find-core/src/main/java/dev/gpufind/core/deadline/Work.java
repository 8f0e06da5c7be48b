package dev.gpufind.core.deadline;

/** Reading that helpers can do side by side. */
public interface Work {
  /** Works until nothing is left. Called on each helper. */
  void help();

  /** Returns how many more helpers could find something to do. */
  int unclaimed();

  /** Returns how many helpers pay on this many cores while the storage answers quickly. */
  int localHelpers(int cores);

  /**
   * Tells whether the answer may not need all of it. Its helpers then leave silent places for the
   * lead to note, or the answer would depend on how far they got.
   */
  boolean mayGoUnused();
}
