package dev.gpufind.core.layout;

import dev.gpufind.api.Problem;
import dev.gpufind.core.index.Glob;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Conventions;
import dev.gpufind.core.machine.Faults;
import dev.gpufind.core.machine.Pythons;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the installs that a folder leads to, and gives each the one root that all its names share.
 */
public final class Sites {
  private final Plan plan;
  private final Pythons pythons;

  // The loader's cache, its configuration and PATH name the same folders over and over.
  private final Map<Node, List<Site>> byLibraryFolder = new ConcurrentHashMap<>();
  private final Map<Node, List<Site>> byWheelFolder = new ConcurrentHashMap<>();

  public Sites(Plan plan, Pythons pythons) {
    this.plan = plan;
    this.pythons = pythons;
  }

  /**
   * Returns the install at a prefix, or those nested in it.
   *
   * @param withWheels whether to add those in its site-packages
   * @param faults receives what kept a folder of the prefix from being looked into
   */
  public List<Site> atPrefix(Node prefix, boolean withWheels, List<Problem> faults) {
    List<Site> found = new ArrayList<>(0);
    if (!prefix.isFolder()) {
      return found;
    }
    if (prefix.initials() == 0 && !plan.looksAbove(prefix.real())) {
      return found;
    }
    Site site = plan.siteAt(prefix);
    if (site.isInstall()) {
      found.add(canonical(site));
    } else {
      List<Node> others = new ArrayList<>(0);
      for (Shape shape : plan.shapes) {
        if (shape.nested.length > 0 && shape.holdsAt(prefix.real())) {
          Glob.expandAll(shape.nested, prefix, others);
        }
        for (Glob alias : shape.aliases) {
          Node root = alias.startOf(prefix.real());
          if (root != null) {
            found.addAll(atPrefix(root, false, faults));
          }
        }
      }
      addInstalls(others, found);
      for (Problem fault : found.isEmpty() ? site.faults() : List.<Problem>of()) {
        // A stray link in a prefix that all software shares says nothing about this toolkit.
        if (!fault.code().equals(Problem.BROKEN_LINK) || !Conventions.isSystemPrefix(site.root())) {
          faults.add(fault);
        }
      }
    }
    if (withWheels) {
      if (prefix.real().name().endsWith("-packages")) {
        found.addAll(inSitePackages(prefix));
      }
      found.addAll(wheelsOf(prefix));
    }
    return found;
  }

  /** Returns the installs in the site-packages of a prefix. */
  public List<Site> wheelsOf(Node prefix) {
    return inSitePackages(sitePackages(prefix));
  }

  /** Returns the installs in the site-packages of the Python in a folder of programs. */
  public List<Site> wheelsOfPython(Node programs) {
    return plan.hasWheels ? inSitePackages(pythons.sitePackagesOf(programs)) : List.of();
  }

  /** Returns the roots of the toolkit's wheels in a prefix, whether or not they are installs. */
  public List<Node> wheelRoots(Node prefix) {
    List<Node> roots = new ArrayList<>(0);
    for (Node folder : sitePackages(prefix)) {
      addWheelRoots(folder, roots);
    }
    return roots;
  }

  private List<Node> sitePackages(Node prefix) {
    return plan.hasWheels ? pythons.sitePackagesIn(prefix) : List.of();
  }

  private void addWheelRoots(Node sitePackages, List<Node> roots) {
    for (Shape shape : plan.shapes) {
      Glob.expandAll(shape.wheels, sitePackages, roots);
    }
  }

  private List<Site> inSitePackages(List<Node> folders) {
    List<Site> found = new ArrayList<>(0);
    for (Node folder : folders) {
      found.addAll(inSitePackages(folder));
    }
    return found;
  }

  public List<Site> inSitePackages(Node folder) {
    List<Site> known = byWheelFolder.get(folder.real());
    if (known == null) {
      List<Node> roots = new ArrayList<>();
      addWheelRoots(folder, roots);
      known = new ArrayList<>();
      addInstalls(roots, known);
      byWheelFolder.put(folder.real(), known);
    }
    return known;
  }

  private void addInstalls(List<Node> roots, List<Site> found) {
    for (Node root : roots) {
      Site site = plan.siteAt(root);
      if (site.isInstall()) {
        found.add(canonical(site));
      }
    }
  }

  /**
   * Lays out the root that a folder of libraries belongs to; with no such root, the folder alone.
   */
  public Site around(Node libraries) {
    List<Node> roots = plan.rootsAbove(libraries, false);
    return plan.siteAt(roots.isEmpty() ? libraries : roots.get(0), null, libraries);
  }

  /** Returns the install whose runtime lies in a folder. */
  public List<Site> ofLibraryFolder(Node folder) {
    if (!folder.isFolder()) {
      return List.of();
    }
    List<Site> known = byLibraryFolder.get(folder.real());
    if (known == null) {
      known =
          plan.loneFolder(folder).runtimeFile() == null
              ? List.of()
              : unlessCrossTarget(canonical(around(folder)));
      byLibraryFolder.put(folder.real(), known);
    }
    return known;
  }

  /** Another platform's files, in a folder that stands for a root, are no install of their own. */
  private List<Site> unlessCrossTarget(Site site) {
    Node runtime = site.runtimeFile();
    if (runtime == null || Faults.ofLibrary(runtime, plan.platform, true).isPresent()) {
      for (Shape shape : plan.shapes) {
        for (Glob alias : shape.aliases) {
          Node root = alias.startOf(site.root());
          if (root != null && plan.siteAt(root).isInstall()) {
            return List.of();
          }
        }
      }
    }
    return List.of(site);
  }

  /** Returns the install whose headers lie in a folder, or in one that a layout puts below it. */
  public List<Site> ofIncludeFolder(Node folder) {
    List<Node> roots = plan.rootsAbove(folder, true);
    Site headersOnly = null;
    for (Node root : roots.isEmpty() ? List.of(folder) : roots) {
      Site site = plan.siteAt(root, folder, null);
      Site.Header header = site.header(plan.toolkit.headers());
      if (header != null && header.folder().isWithin(folder.real())) {
        if (site.runtimeFile() != null) {
          return unlessCrossTarget(canonical(site));
        }
        headersOnly = site;
      }
    }
    return headersOnly == null ? List.of() : unlessCrossTarget(headersOnly);
  }

  /**
   * Moves a site to the root where its headers and runtime really lie, if they agree on one. So a
   * folder of links, or a folder that a larger install spans, is the same install under another
   * name; but a view that gathers links to many prefixes stays an install of its own.
   */
  private Site canonical(Site site) {
    Site.Header header = site.header(plan.toolkit.headers());
    Node runtime = site.runtimeFile();
    List<Node> roots = header == null ? null : plan.rootsAbove(header.folder(), true);
    if (runtime != null) {
      if (runtime.isFile() && runtime.real().parent() != runtime.parent()) {
        Site linked = around(runtime.real().parent());
        if (linked.root() != site.root() && isOnlyLinksTo(linked, site, runtime)) {
          return linked;
        }
      }
      List<Node> ofRuntime = plan.rootsAbove(runtime.parent(), false);
      if (roots == null) {
        roots = ofRuntime;
      } else {
        roots.retainAll(ofRuntime);
      }
    } else if (roots != null) {
      // Headers can be in reach of two roots, of which only one has the runtime.
      for (Node root : roots) {
        Site other = root == site.root() ? site : plan.siteAt(root);
        if (other.runtimeFile() != null && root.isWithin(site.root())) {
          return other;
        }
      }
    }
    if (roots == null || roots.isEmpty() || roots.contains(site.root())) {
      return site;
    }
    // The same runtime must stay first: the larger root may span a second one.
    return plan.siteAt(roots.get(0), null, runtime == null ? null : runtime.parent());
  }

  /** Tells whether a site, whose runtime is a link into the target, adds nothing to it. */
  private boolean isOnlyLinksTo(Site target, Site site, Node runtime) {
    Site.Header own = site.header(plan.toolkit.headers());
    Site.Header theirs = target.header(plan.toolkit.headers());
    if (theirs == null) {
      return false;
    }
    // People make such folders to give a wheel's libraries the link names that they lack.
    if (own != null
        && (own.file().real() != theirs.file().real()
            || runtime.real().parent().listed(runtime.name()) == null)) {
      return false;
    }
    // What else lies in a system prefix came from other packages.
    return Conventions.isSystemPrefix(site.root()) || !site.hasPartOutside(target);
  }
}
