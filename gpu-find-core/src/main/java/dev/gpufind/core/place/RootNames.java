package dev.gpufind.core.place;

import dev.gpufind.api.Problem;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.layout.Site;
import dev.gpufind.core.layout.Sites;
import dev.gpufind.core.machine.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads a root as its user meant it: quoted, padded, in a list, or naming something below it. */
final class RootNames {
  private static final Set<String> BELOW_A_ROOT =
      Set.of("bin", "lib", "lib64", "include", "stubs", "x64", "arm64", "win32");

  private final Target target;
  private final Sites sites;
  private final Programs programs;

  /**
   * What a text turned out to mean.
   *
   * @param slip how the text fell short of naming the root; empty if it did not
   */
  record Meaning(Node entry, List<Site> sites, String slip) {}

  RootNames(Target target, Sites sites, Programs programs) {
    this.target = target;
    this.sites = sites;
    this.programs = programs;
  }

  Meaning read(String text, List<Problem> faults) {
    Meaning literal = readPath(text, "", faults);
    if (literal.entry.isPresent() || literal.entry.met(Kind.SILENT)) {
      return literal;
    }
    String bare = unquoted(text.strip());
    String separated = target.platform().isWindows() ? bare : bare.replace(':', ';');
    boolean isList = separated.indexOf(';') >= 0;
    Meaning best = literal;
    List<Site> found = new ArrayList<>();
    List<String> readings = new ArrayList<>(List.of(bare));
    if (isList) {
      readings.addAll(Target.split(separated, ';'));
    }
    // A line copied from a file of hints may bring its comment along.
    if (bare.contains(" #") || bare.contains("\t#")) {
      readings.add(bare.substring(0, bare.replace('\t', ' ').indexOf(" #")));
    }
    for (String element : readings) {
      String path = unquoted(element.strip());
      String slip =
          isList && !element.equals(bare) ? "is a list" : "has quotes or spaces around it";
      if (path.startsWith("~/") && !target.variable("HOME").orElse("").isEmpty()) {
        path = target.variable("HOME").orElse("") + path.substring(1);
        slip = "begins with a ~ that no shell expanded";
      }
      Meaning meaning =
          path.equals(text) || path.isEmpty() ? literal : readPath(path, slip, faults);
      found.addAll(meaning.sites);
      if (!best.entry.isPresent() && meaning.entry.isPresent()) {
        best = meaning;
      }
    }
    return new Meaning(best.entry, found, best.slip);
  }

  private Meaning readPath(String path, String slip, List<Problem> faults) {
    Node entry = target.index().at(path);

    List<Site> ofCompiler = programs.installOf(entry);
    if (!ofCompiler.isEmpty()) {
      return new Meaning(entry, ofCompiler, slipOf(entry));
    }
    for (Node folder = entry.isFile() ? entry.parent() : entry;
        folder.isFolder() && isBelowRoot(folder);
        folder = folder.parent()) {
      List<Site> found = programs.inFolder(folder);
      found = found.isEmpty() ? sites.atPrefix(folder.parent(), true, new ArrayList<>()) : found;
      if (!found.isEmpty()) {
        return new Meaning(entry, found, slipOf(entry));
      }
    }
    return new Meaning(entry, sites.atPrefix(entry, true, faults), slip);
  }

  private static String slipOf(Node belowRoot) {
    return (belowRoot.isFile() ? "names a file" : "names the " + belowRoot.name() + " folder")
        + ", not the root";
  }

  private static boolean isBelowRoot(Node folder) {
    String name = folder.ignoresCase() ? folder.name().toLowerCase(Locale.ROOT) : folder.name();
    return BELOW_A_ROOT.contains(name) || name.endsWith("-linux-gnu");
  }

  /** Either quote may be alone: on Windows, a path's final backslash escapes the closing one. */
  static String unquoted(String text) {
    int start = text.startsWith("\"") || text.startsWith("'") ? 1 : 0;
    int end = text.length() - (text.endsWith("\"") || text.endsWith("'") ? 1 : 0);
    return start < end ? text.substring(start, end).strip() : "";
  }
}
