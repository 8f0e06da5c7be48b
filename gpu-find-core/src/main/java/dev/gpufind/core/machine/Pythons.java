package dev.gpufind.core.machine;

import dev.gpufind.api.Platform;
import dev.gpufind.core.index.Glob;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where the machine's Pythons keep their packages, worked out once for all toolkits. */
public final class Pythons {
  private final Platform platform;
  private final Glob[] belowPrefix;
  private final Map<Node, List<Node>> byFolder = new ConcurrentHashMap<>();

  Pythons(Platform platform) {
    this.platform = platform;
    belowPrefix = Glob.all(Conventions.sitePackages(platform));
  }

  /** Returns the site-packages of a prefix. */
  public List<Node> sitePackagesIn(Node prefix) {
    List<Node> folders = new ArrayList<>(0);
    Glob.expandAll(belowPrefix, prefix, folders);
    return folders;
  }

  /** Returns the site-packages of the Python in a folder of programs; none if it has no Python. */
  public List<Node> sitePackagesOf(Node programs) {
    List<Node> known = byFolder.get(programs);
    if (known == null) {
      known = new ArrayList<>();
      for (Node prefix : prefixesOf(programs)) {
        known.addAll(sitePackagesIn(prefix));
      }
      byFolder.put(programs, known);
    }
    return known;
  }

  /** A virtual environment's python is a link, but its packages are beside the link. */
  private List<Node> prefixesOf(Node programs) {
    Node python = programs.child(Conventions.programFile(platform, "python3"));
    python = python.isFile() ? python : programs.child(Conventions.programFile(platform, "python"));
    List<Node> prefixes = new ArrayList<>();
    if (!python.isFile()) {
      return prefixes;
    }
    boolean inPrefix = platform.isWindows() && !programs.name().equalsIgnoreCase("Scripts");
    Node prefix = inPrefix ? programs : programs.real().parent();
    if (Conventions.isSystemPrefix(prefix)) {
      // pip installs for the system's Python below /usr/local.
      prefixes.add(prefix.child("local"));
    }
    prefixes.add(prefix);
    Node home = python.real().parent().parent();
    if (python.kind() == Kind.LINK
        && !prefix.child("pyvenv.cfg").isFile()
        && !Conventions.isSystemPrefix(home)) {
      prefixes.add(home);
    }
    return prefixes;
  }
}
