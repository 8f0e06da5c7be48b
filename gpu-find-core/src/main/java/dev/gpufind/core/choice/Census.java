package dev.gpufind.core.choice;

import dev.gpufind.api.Install;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Query;
import dev.gpufind.api.Step;
import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.layout.Site;
import dev.gpufind.core.place.Finding;
import dev.gpufind.core.place.Trail;
import java.util.ArrayList;
import java.util.List;

/** Goes down a toolkit's whole trail, and describes every install on it. */
public final class Census {
  private Census() {}

  /**
   * Returns the installs, best first.
   *
   * @param onlyMet whether to keep just those that meet the wish. Otherwise each is shown as it
   *     serves a build, or if it can only run, as it serves that.
   */
  public static List<Install> take(Wish wish, Trail trail, Notes notes, boolean onlyMet) {
    List<Install> installs = new ArrayList<>();
    boolean usableSeen = false;
    Finding finding;
    for (int rank = 0; (finding = trail.at(rank)) != null; rank++) {
      for (Problem problem : finding.problems()) {
        if (!usableSeen || !problem.code().equals(Problem.BROKEN_LINK)) {
          notes.add(problem);
        }
      }
      for (Site site : Chooser.ranked(wish, finding, notes)) {
        Shift.current().progress();
        Appraisal appraisal = Appraisal.of(wish, site, finding.origin());
        if (!onlyMet
            && !appraisal.isMet()
            && Appraisal.isUsable(appraisal.draft().forOtherPurpose())) {
          Query toRun = Query.toRun(wish.query().toolkit());
          toRun = wish.query().withOptional() ? toRun : toRun.requiredOnly();
          appraisal =
              Appraisal.of(
                  Wish.of(toRun, wish.plan(), wish.target(), false), site, finding.origin());
        }
        String verdict = appraisal.isMet() ? "listed" : appraisal.verdict();
        notes.trace(
            new Step(wish.toolkit().id(), finding.origin(), site.root().location(), verdict));
        // The loader passes over another platform's library, so on its path that is no install.
        boolean skipped = finding.isOnSearchPath() && appraisal.isForeign();
        if (appraisal.isMet() || (!onlyMet && !skipped)) {
          boolean brief = !onlyMet && !wish.query().withOptional();
          installs.add(brief ? Answer.brief(appraisal.draft()) : Answer.of(appraisal.draft()));
          notes.addAsWarnings(appraisal.shortfalls());
          notes.addAll(appraisal.draft().versionProblems);
        }
        usableSeen |= appraisal.isMet();
      }
    }
    return installs;
  }
}
