package dev.gpufind.core.choice;

import dev.gpufind.api.Component;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Purpose;
import dev.gpufind.core.deadline.ReadAhead;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.layout.Site;
import dev.gpufind.core.machine.Faults;
import dev.gpufind.core.place.Apart;
import dev.gpufind.spi.Part;
import dev.gpufind.spi.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one part of one install, and keeps what was wrong with the files that it passed over.
 */
final class PartSearch {
  private static final int MANY_PARTS = 50;

  private final Draft draft;
  private final Part part;
  private final Set<Node> refused;

  PartSearch(Draft draft, Part part, Set<Node> refused) {
    this.draft = draft;
    this.part = part;
    this.refused = refused;
  }

  /** Starts looking up the libraries among many parts, and reading the best file of each. */
  static ReadAhead<Part, List<Node>> readAhead(Wish wish, Site site) {
    Purpose purpose = wish.query().purpose();
    List<Part> parts = wish.wantedParts();
    ReadAhead<Part, List<Node>> ahead =
        new ReadAhead<>(parts, MANY_PARTS) {
          @Override
          protected List<Node> read(Part part) {
            List<Node> files =
                part.kind() == Component.Kind.LIBRARY ? site.libraries(part, purpose) : List.of();
            if (!files.isEmpty()) {
              files.get(0).binary();
            }
            return files;
          }
        };
    ahead.start();
    return ahead;
  }

  @Nullable Located find(@Nullable List<Node> known) {
    if (part.kind() != Component.Kind.LIBRARY && !draft.headersBelong()) {
      return null;
    } else if (part.kind() == Component.Kind.PROGRAM) {
      return located(draft.site.program(part), draft.site);
    } else if (part.kind() == Component.Kind.HEADERS) {
      return headerFolder();
    }
    Located found = apart(/* explicit= */ true);
    if (found == null) {
      found = library(draft.site, known != null ? known : filesIn(draft.site));
    }
    return found != null ? found : apart(/* explicit= */ false);
  }

  private @Nullable Located located(@Nullable Node entry, Site site) {
    return entry == null ? null : new Located(part, entry, site, Optional.empty());
  }

  private @Nullable Located headerFolder() {
    Site.Header header = draft.site.header(part.fileNames());
    boolean needed =
        draft.purpose() == Purpose.BUILD && draft.wish.required().contains(part.name());
    if (header != null
        && needed
        && header.file().bytes(1).length == 0
        && header.file().met(Kind.UNREADABLE)) {
      header = null;
    }
    if (header == null) {
      for (Node entry : draft.site.headerEntries(part.fileNames())) {
        note(Faults.ofEntry(entry));
      }
    }
    return located(header == null ? null : header.folder(), draft.site);
  }

  private @Nullable Located apart(boolean explicit) {
    boolean required = draft.wish.required().contains(part.name());
    for (Place place : part.placesApart()) {
      if (Apart.isExplicit(place) == explicit) {
        if (explicit && required) {
          Optional<Problem> stale = Apart.staleness(place, part, draft.machine());
          if (stale.isPresent()) {
            draft.reports.add(stale.get());
          }
        }
        for (Site site :
            Apart.sites(
                place,
                part,
                required,
                draft.purpose(),
                draft.machine(),
                draft.wish.plan(),
                draft.site)) {
          Located found = library(site, filesIn(site));
          if (found != null) {
            return found;
          }
        }
      }
    }
    return null;
  }

  private List<Node> filesIn(Site site) {
    return site.libraries(part, draft.purpose());
  }

  private @Nullable Located library(Site site, List<Node> files) {
    for (int i = 0; i < files.size(); i++) {
      if (serves(files.get(i))) {
        Located found = located(bySoname(files.get(i)), site);
        draft.faults.remove(part.name());
        return found;
      }
    }
    return null;
  }

  /** Programs ask for the SONAME, so that is the file to run with, whatever the link name says. */
  private Node bySoname(Node file) {
    String soname = draft.purpose() == Purpose.RUN ? file.soname().orElse("") : "";
    int stem = file.name().indexOf('.') + 1;
    Node sibling =
        soname.regionMatches(0, file.name(), 0, stem) ? file.parent().listed(soname) : null;
    return sibling != null && sibling != file && (sibling.real() == file.real() || serves(sibling))
        ? sibling
        : file;
  }

  private boolean serves(Node file) {
    boolean toBuild = draft.purpose() == Purpose.BUILD;
    if (refused.contains(file.real()) || (!toBuild && file.isStub())) {
      return false;
    }
    // Since macOS 11 a system framework's binary exists only in the loader's shared cache.
    if (file.name().endsWith(".framework")) {
      return file.isFolder();
    }
    Optional<Problem> fault = Faults.ofLibrary(file, draft.machine().platform(), toBuild);
    if (fault.isEmpty() && !draft.toolkit().rules().belongs(draft, part.name(), file)) {
      fault =
          Optional.of(
              Problem.warning(
                  Problem.VERSION_CONFLICT,
                  file.real().shown() + " is of another release than " + draft.root().shown(),
                  "Install the "
                      + part.name()
                      + " that goes with this release of "
                      + draft.toolkit().title()
                      + "."));
    }
    note(fault);
    return fault.isEmpty();
  }

  /**
   * The link name, the SONAME and the file usually share one fault, so one of each kind is kept.
   */
  private void note(Optional<Problem> fault) {
    if (fault.isPresent()) {
      List<Problem> known = draft.faults.getOrDefault(part.name(), new ArrayList<>());
      for (Problem earlier : known) {
        if (earlier.code().equals(fault.get().code())) {
          return;
        }
      }
      known.add(fault.get());
      draft.faults.put(part.name(), known);
    }
  }
}
