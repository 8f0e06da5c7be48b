package dev.gpufind.core.choice;

import dev.gpufind.api.Component;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Purpose;
import dev.gpufind.api.Version;
import dev.gpufind.api.VersionRange;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.layout.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether an install meets a query.
 *
 * @param shortfalls why not; empty if it does
 * @param verdict the same in a few words, for the trace
 */
record Appraisal(Draft draft, List<Problem> shortfalls, String verdict) {
  boolean isMet() {
    return shortfalls.isEmpty();
  }

  /**
   * Judges a site. To run with, a folder's other runtimes get their turn if the first will not do.
   */
  static Appraisal of(Wish wish, Site site, String origin) {
    Set<Node> refused = new HashSet<>();
    Appraisal fallback = judge(new Draft(wish, site, origin, Set.of()));
    Appraisal latest = fallback;
    while (wish.query().purpose() == Purpose.RUN && !latest.isBest()) {
      Located runtime = latest.draft.locate(wish.toolkit().runtime());
      boolean noneLeft = runtime == null || !refused.add(runtime.entry().real());
      if (noneLeft) {
        return fallback;
      }
      latest = judge(new Draft(wish, site, origin, new HashSet<>(refused)));
      if (!fallback.isMet() && latest.isMet()) {
        fallback = latest;
      }
    }
    if (latest.draft != fallback.draft) {
      for (Problem reason : fallback.draft.reasonsToGiveWay) {
        latest.draft.reports.add(reason.asErrorIf(false));
      }
    }
    return latest;
  }

  /** Tells whether it is met with no reason to give way. */
  boolean isBest() {
    return isMet() && draft.reasonsToGiveWay.isEmpty();
  }

  private static Appraisal judge(Draft draft) {
    Optional<VersionRange> range = draft.wish.query().versions();
    Gaps gaps = Gaps.forPurpose(draft);
    boolean versionFits =
        range.isEmpty()
            || (draft.version().isPresent() && range.get().contains(draft.version().get()));
    if (gaps.isEmpty() && versionFits) {
      if (draft.purpose() == Purpose.BUILD && draft.wish.query().required().isEmpty()) {
        // Nothing is left that it could lack.
        draft.readAhead();
      }
      gaps.addRequired();
    }
    List<Problem> shortfalls = new ArrayList<>();
    String verdict = "";
    if (!versionFits) {
      Optional<Version> version = draft.version();
      verdict =
          (version.isEmpty() ? "is of unknown version" : "is " + version.get())
              + ", not "
              + range.get();
      String remedy =
          "Install " + draft.toolkit().title() + " " + range.get() + ", or widen the range.";
      shortfalls.add(problem(draft, Problem.VERSION_MISMATCH, verdict, remedy));
      shortfalls.addAll(draft.versionProblems);
    }
    if (!gaps.isEmpty()) {
      boolean otherServes = !isUsable(draft) && isUsable(draft.forOtherPurpose());
      verdict = gaps.verdict(otherServes);
      shortfalls.add(problem(draft, Problem.INCOMPLETE_INSTALL, verdict, gaps.remedy(otherServes)));
      shortfalls.addAll(gaps.causes);
      shortfalls.addAll(draft.site.faults());
    }
    return new Appraisal(draft, shortfalls, verdict);
  }

  private static Problem problem(Draft draft, String code, String verdict, String remedy) {
    String subject =
        draft.toolkit().id() + " at " + draft.root().shown() + " (" + draft.origin + ") ";
    return Problem.warning(code, subject + verdict, remedy);
  }

  /** Tells whether the install has what its purpose needs, whatever else the query asks. */
  static boolean isUsable(Draft draft) {
    return Gaps.forPurpose(draft).isEmpty();
  }

  /** Tells whether all that is there is built for another platform. */
  boolean isForeign() {
    for (Problem problem : shortfalls) {
      if (problem.code().equals(Problem.WRONG_ARCHITECTURE)) {
        return draft.component(Component.HEADERS).isEmpty();
      }
    }
    return false;
  }
}
