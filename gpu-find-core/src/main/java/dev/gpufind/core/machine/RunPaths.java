package dev.gpufind.core.machine;

import dev.gpufind.core.index.Node;
import dev.gpufind.spi.Binary;
import dev.gpufind.spi.Sighting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folders that a loaded library adds to the loader's search for its own needs. */
public final class RunPaths {
  private final Target target;
  private final Node owner;
  private final boolean hasRunpath;
  private final List<Node> rpath;
  private final List<Node> runpath;

  /**
   * Reads a library's run paths.
   *
   * @param inherited the RPATH folders of the libraries that led to it
   */
  public RunPaths(Target target, Node owner, List<Node> inherited) {
    this.target = target;
    this.owner = owner;
    Binary binary = owner.binary().orElse(null);
    // A RUNPATH switches off the file's own RPATH, and for its own needs the inherited ones too.
    hasRunpath = binary != null && binary.runpath().isPresent();
    rpath = folders(binary == null || hasRunpath ? "" : binary.rpath().orElse(""));
    rpath.addAll(inherited);
    runpath = folders(binary == null ? "" : binary.runpath().orElse(""));
  }

  /** Returns the paths of a library that this one has loaded. */
  public RunPaths of(Node dependency) {
    return new RunPaths(target, dependency, rpath);
  }

  public Node owner() {
    return owner;
  }

  /** Returns the file that the loader takes for a name that this library asks for. */
  public Optional<Sighting> resolve(String name) {
    DynamicLoader loader = target.loader();
    if (name.indexOf('/') >= 0) {
      return loader.first(expand(name, "ORIGIN", owner.parent().location()));
    }
    Optional<Sighting> found = hasRunpath ? Optional.empty() : inFolders(name, rpath, "RPATH");
    if (found.isPresent()) {
      return found;
    }
    Optional<Sighting> usual = loader.first(name);
    if (usual.isPresent() && usual.get().origin().equals(loader.variable())) {
      return usual;
    }
    found = inRunpath(name);
    return found.isPresent() ? found : usual;
  }

  /** Returns the file that this library's RUNPATH offers, which the library path would beat. */
  public Optional<Sighting> inRunpath(String name) {
    return inFolders(name, runpath, "RUNPATH");
  }

  private Optional<Sighting> inFolders(String name, List<Node> folders, String origin) {
    for (Node folder : folders) {
      Node file = folder.child(name);
      if (target.loader().wouldTake(file)) {
        return Optional.of(new Sighting(file, origin));
      }
    }
    return Optional.empty();
  }

  /** {@code $ORIGIN} is the folder of the name that was loaded, not of the file behind a link. */
  private List<Node> folders(String path) {
    List<Node> folders = new ArrayList<>();
    for (String element : path.isEmpty() ? List.<String>of() : Target.split(path, ':')) {
      String text = expand(element, "PLATFORM", target.platform().arch().toString());
      boolean perDistribution = text.contains("LIB");
      for (String lib :
          perDistribution ? Conventions.libraryFolders(target.platform()) : List.of("")) {
        Node folder =
            target.entry(expand(expand(text, "LIB", lib), "ORIGIN", owner.parent().location()));
        if (folder.isFolder()) {
          folders.add(folder);
        }
      }
    }
    return folders;
  }

  private static String expand(String text, String token, String value) {
    return !text.contains(token)
        ? text
        : text.replace("${" + token + "}", "$" + token).replace("$" + token, value);
  }
}
