package dev.gpufind.core.place;

import dev.gpufind.api.Problem;
import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.index.Glob;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.layout.Plan;
import dev.gpufind.core.layout.Site;
import dev.gpufind.core.layout.Sites;
import dev.gpufind.core.machine.Faults;
import dev.gpufind.core.machine.Limits;
import dev.gpufind.core.machine.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows one lead to the installs that it names. Safe for use by many threads. */
final class Survey {
  private final Surroundings around;
  private final Target target;
  private final Plan plan;
  private final Sites sites;
  private final Programs programs;
  private final RootNames rootNames;

  Survey(Surroundings around, Plan plan) {
    this.around = around;
    this.plan = plan;
    target = around.target();
    sites = new Sites(plan, target.pythons());
    programs = new Programs(target, sites, plan.toolkit());
    rootNames = new RootNames(target, sites, programs);
  }

  Finding follow(Lead lead) {
    List<Problem> problems = new ArrayList<>(0);
    Node entry;
    List<Site> found;
    if (lead.reading == Lead.Reading.HINT || lead.isVariable()) {
      RootNames.Meaning meaning = rootNames.read(lead.path, problems);
      entry = meaning.entry();
      found = meaning.sites();
      if (lead.isVariable() && !found.isEmpty() && !meaning.slip().isEmpty()) {
        problems.add(malformed(lead, meaning));
      }
    } else {
      entry =
          lead.reading == Lead.Reading.COMPILER
              ? programs.named(lead.path)
              : target.entry(lead.path);
      found = sitesAt(lead.reading, entry, problems);
    }
    return new Finding(
        lead.origin,
        lead.path,
        found,
        problems,
        found.isEmpty() ? explainAbsence(lead, entry, problems) : "",
        lead.reading != Lead.Reading.SCAN,
        lead.reading == Lead.Reading.LIBRARY_FOLDER);
  }

  private List<Site> sitesAt(Lead.Reading reading, Node entry, List<Problem> problems) {
    return switch (reading) {
      case COMPILER -> programs.installOf(entry);
      case PROGRAM_FOLDER -> programs.inFolder(entry);
      case LIBRARY_FOLDER -> sites.ofLibraryFolder(entry);
      case INCLUDE_FOLDER -> sites.ofIncludeFolder(entry);
      case PYTHON_FOLDER -> sites.wheelsOfPython(entry);
      case PYTHON_PREFIX -> sites.wheelsOf(entry);
      case SITE_PACKAGES -> sites.inSitePackages(entry);
      case SCAN -> scan(entry, problems);
      default -> sites.atPrefix(entry, reading == Lead.Reading.PIN, problems);
    };
  }

  private List<Site> scan(Node top, List<Problem> problems) {
    List<Site> found = new ArrayList<>();
    if (!top.isFolder()) {
      if (!top.met(Kind.SILENT) && Faults.ofEntry(top).isEmpty()) {
        problems.add(
            Problem.warning(
                Problem.UNREADABLE,
                top.shown() + " (--scan) cannot be read: there is no such folder",
                "Correct the path given to --scan."));
      }
      return found;
    }
    for (Node folder : around.scans().hits(target.index(), top.real(), problems)) {
      Shift.current().progress();
      found.addAll(sites.ofLibraryFolder(folder));
      for (String header : plan.toolkit().headers()) {
        Node file = folder.listed(header.substring(header.lastIndexOf('/') + 1));
        Node includes = file == null ? null : new Glob(header).startOf(file);
        if (includes != null) {
          found.addAll(sites.ofIncludeFolder(includes));
        }
      }
      addFault(folder, problems);
    }
    return found;
  }

  /**
   * Returns the verdict on a place with no install, and adds the problems that its origin earns.
   */
  private String explainAbsence(Lead lead, Node entry, List<Problem> problems) {
    if (entry.met(Kind.SILENT)) {
      problems.add(Faults.timeout(entry.shown() + " (" + lead.origin + ")", around.timeout()));
      return "did not answer";
    }
    boolean missing = entry.real().kind() == Kind.MISSING;
    boolean guessed = lead.origin.equals("PATH") || lead.reading == Lead.Reading.PYTHON_PREFIX;
    if (!guessed && (!missing || lead.reading != Lead.Reading.LIBRARY_FOLDER)) {
      addFault(entry, problems);
    }
    String id = plan.toolkit().id();
    boolean meantForIt = lead.reading == Lead.Reading.VARIABLE || lead.reading == Lead.Reading.PIN;
    String part = meantForIt && entry.isFolder() ? plan.siteAt(entry).anyPart() : null;
    if (part != null) {
      problems.add(
          Problem.warning(
              Problem.INCOMPLETE_INSTALL,
              entry.shown()
                  + " ("
                  + lead.origin
                  + ") has "
                  + part
                  + ", but neither the headers nor the runtime of "
                  + id,
              "Install the rest of " + plan.toolkit().title() + " there, or name another root."));
    } else if (missing && (lead.isVariable() || lead.reading == Lead.Reading.COMPILER)) {
      problems.add(stale(lead, "which does not exist"));
    } else if (lead.reading == Lead.Reading.VARIABLE && problems.isEmpty()) {
      problems.add(stale(lead, "which holds no " + id));
    }
    if (missing) {
      return "does not exist";
    }
    return entry.met(Kind.UNREADABLE) ? "cannot be read" : "holds no install";
  }

  private static void addFault(Node entry, List<Problem> problems) {
    Optional<Problem> fault = Faults.ofEntry(entry);
    if (fault.isPresent()) {
      problems.add(fault.get());
    }
  }

  static Problem stale(Lead lead, String why) {
    return Problem.warning(
        Problem.STALE_VARIABLE,
        lead.origin + " names " + abridged(lead.path) + ", " + why,
        "Unset " + lead.origin + ", or point it at an install.");
  }

  private static Problem malformed(Lead lead, RootNames.Meaning meaning) {
    return Problem.warning(
        Problem.MALFORMED_VARIABLE,
        lead.origin + " " + meaning.slip() + ": [" + abridged(lead.path) + "]",
        "Set " + lead.origin + " to " + meaning.sites().get(0).root().location() + " alone.");
  }

  private static String abridged(String value) {
    return value.length() > Limits.PATH_LENGTH ? value.substring(0, 80) + "..." : value;
  }

  /** Returns the root that a mistaken pin was probably meant to be. */
  Optional<String> meantBy(String pin) {
    List<Site> meant = rootNames.read(pin, new ArrayList<>()).sites();
    return meant.isEmpty() ? Optional.empty() : Optional.of(meant.get(0).root().location());
  }
}
