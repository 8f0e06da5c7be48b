package dev.gpufind.provider.cuda;

import dev.gpufind.api.Problem;
import dev.gpufind.api.Version;
import dev.gpufind.spi.Entry;
import dev.gpufind.spi.Machine;
import dev.gpufind.spi.Sighting;
import dev.gpufind.spi.VersionSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The copies of NVIDIA's driver library on a machine, and which of them is the real one. */
final class Drivers {
  private static final String LIBRARY = "libcuda.so.1";

  /** Versions below this, such as Jetson's, are not numbered as the desktop's drivers are. */
  private static final int FIRST_BRANCH = 100;

  /**
   * Where the driver lies unknown to the loader; a relative path starts at the multiarch folder.
   */
  private static final List<String> FOLDERS =
      List.of(
          "nvidia/current",
          "nvidia",
          "tegra",
          "/usr/local/nvidia/lib64",
          "/usr/local/nvidia/lib",
          "/run/opengl-driver/lib");

  private final Machine machine;
  private final Optional<Sighting> taken;
  private final List<Sighting> usable = new ArrayList<>();
  private final List<Sighting> faulty = new ArrayList<>();

  Drivers(Machine machine) {
    this.machine = machine;
    List<Sighting> copies =
        new ArrayList<>(
            machine.loaderSearch(machine.platform().isWindows() ? "nvcuda.dll" : LIBRARY));
    taken = copies.isEmpty() ? Optional.empty() : Optional.of(copies.get(0));
    if (machine.platform().isLinux()) {
      addUnregistered(copies);
    }
    Set<Entry> seen = new HashSet<>();
    for (Sighting copy : copies) {
      if (!copy.file().isStub() && seen.add(copy.file().real())) {
        (machine.fault(copy.file()).isEmpty() ? usable : faulty).add(copy);
      }
    }
    for (int i = 1; i < usable.size(); i++) {
      if (rank(usable.get(i).file()) < rank(usable.get(0).file())) {
        usable.add(0, usable.remove(i));
      }
    }
  }

  private void addUnregistered(List<Sighting> copies) {
    List<Entry> files = new ArrayList<>();
    Entry top = machine.entry("/");
    String multiarch = machine.platform().multiarch();
    if (isWsl(machine)) {
      files.add(top.resolve("usr/lib/wsl/lib/" + LIBRARY));
      files.addAll(top.glob("usr/lib/wsl/drivers/*/" + LIBRARY + "*"));
    }
    // The loader's search passes over a broken link here, but the reason is worth telling.
    for (String folder : List.of("usr/lib/" + multiarch, "usr/lib64", "usr/lib")) {
      files.add(top.resolve(folder + "/" + LIBRARY));
    }
    Entry libraries = top.resolve("usr/lib/" + multiarch);
    for (String path : FOLDERS) {
      Entry folder = libraries.resolve(path);
      if (folder.isFolder()) {
        // Jetson's is libcuda.so.1.1, not always with a link.
        files.add(folder.resolve(folder.resolve(LIBRARY).isPresent() ? LIBRARY : LIBRARY + ".1"));
      }
    }
    for (Entry file : files) {
      if (file.isPresent()) {
        copies.add(new Sighting(file, "default"));
      }
    }
  }

  /** Lower is better: WSL's copy, a newer compat one that is loaded, the module's own, the rest. */
  private int rank(Entry file) {
    Optional<Version> version = versionOf(file);
    Optional<Version> module = module();
    if (isOfWsl(file) && isWsl(machine)) {
      return 0;
    } else if (module.isEmpty() || version.isEmpty()) {
      return 3;
    }
    boolean loadedFirst = taken.isPresent() && taken.get().file().real() == file.real();
    if (isCompat(file) && loadedFirst && version.get().compareTo(module.get()) > 0) {
      return 1;
    }
    return version.equals(module) ? 2 : 3;
  }

  /** Returns the sound copies, the real driver first, or with none sound, the faulty ones. */
  List<Sighting> all() {
    return usable.isEmpty() ? faulty : usable;
  }

  Optional<Entry> chosen() {
    return usable.isEmpty() ? Optional.empty() : Optional.of(usable.get(0).file());
  }

  /** Returns the copy that a program gets. */
  Optional<Sighting> taken() {
    return taken;
  }

  Optional<Version> module() {
    return moduleVersion(machine);
  }

  /** Returns a copy's version: by its name, or else the kernel module's. */
  Optional<Version> version(Entry file) {
    Optional<Version> named = versionOf(file);
    Optional<Version> version = named.isPresent() || isOfWsl(file) ? named : module();
    return version.isPresent() && version.get().major() >= FIRST_BRANCH
        ? version
        : Optional.empty();
  }

  /** Returns the management library: beside the driver, unless that is a compat copy. */
  Optional<Entry> nvml(Entry driver) {
    String name = machine.platform().isWindows() ? "nvml.dll" : "libnvidia-ml.so.1";
    List<Sighting> copies =
        new ArrayList<>(List.of(new Sighting(driver.parent().resolve(name), "")));
    copies.addAll(machine.loaderSearch(name));
    for (Sighting copy : copies) {
      if (!copy.file().isStub() && machine.fault(copy.file()).isEmpty()) {
        return Optional.of(copy.file());
      }
    }
    return Optional.empty();
  }

  /** Returns what keeps a program from getting a driver. */
  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    if (taken.isPresent() && taken.get().file().isStub()) {
      Entry stub = taken.get().file();
      problems.add(
          Problem.warning(
              Problem.STUB_ON_LIBRARY_PATH,
              "a program gets the stub "
                  + stub.path()
                  + " ("
                  + taken.get().origin()
                  + ") instead of the driver, and fails to start CUDA",
              "Take "
                  + stub.parent().path()
                  + " off the loader's path; stubs are for linking only."));
    }
    for (Sighting copy : faulty) {
      if (usable.isEmpty() || (taken.isPresent() && taken.get().file() == copy.file())) {
        problems.add(machine.fault(copy.file()).orElseThrow());
      }
    }
    if (usable.isEmpty()) {
      boolean hasGpu = Gpus.isAnyPresent(machine);
      problems.add(
          Problem.warning(
                  Problem.DRIVER_MISSING,
                  hasGpu
                      ? "there is an NVIDIA GPU, but no driver library for it"
                      : "there is no NVIDIA driver library, and no NVIDIA GPU was seen",
                  "Install the NVIDIA driver; start a container with its GPUs (docker run --gpus all).")
              .asErrorIf(hasGpu));
    }
    return problems;
  }

  /** Jetson's and WSL's files end in 1.1, which is no driver version. */
  static Optional<Version> versionOf(Entry file) {
    Optional<Version> named = VersionSource.inFileName(file);
    return named.isPresent() && named.get().major() >= FIRST_BRANCH ? named : Optional.empty();
  }

  static boolean isCompat(Entry file) {
    Entry folder = file.real().parent();
    return folder.name().contains("compat") || folder.parent().name().equals("compat");
  }

  private static boolean isOfWsl(Entry file) {
    return file.real().location().startsWith("/usr/lib/wsl/");
  }

  static boolean isWsl(Machine machine) {
    return machine.entry("/usr/lib/wsl").isFolder()
        && (machine.entry("/dev/dxg").isPresent()
            || machine
                .entry("/proc/sys/kernel/osrelease")
                .text()
                .toLowerCase(Locale.ROOT)
                .contains("microsoft"));
  }

  /** The version is the first dotted number; the words around it differ between modules. */
  static Optional<Version> moduleVersion(Machine machine) {
    for (String path : List.of("/proc/driver/nvidia/version", "/sys/module/nvidia/version")) {
      Entry file = machine.entry(path);
      for (String word : file.text().split("\n", 2)[0].split(" ", -1)) {
        Optional<Version> version = VersionSource.at(word, file);
        if (version.isPresent() && version.get().size() > 1) {
          return version;
        }
      }
    }
    return Optional.empty();
  }
}
