package dev.gpufind.provider.opencl;

import dev.gpufind.api.Problem;
import dev.gpufind.api.Purpose;
import dev.gpufind.spi.Candidate;
import dev.gpufind.spi.Entry;
import dev.gpufind.spi.Machine;
import dev.gpufind.spi.Rules;
import dev.gpufind.spi.Sighting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A loader is of use only with a driver. Windows lists them in its registry, and macOS needs none.
 */
final class OpenClRules implements Rules {
  private static final String ICD_NONE = "icd-none";
  private static final String ICD_BROKEN = "icd-broken";
  private static final String ICD_UNREGISTERED = "icd-unregistered";

  private static final String IGNORED = "ocl-icd does not read OCL_ICD_FILENAMES";

  /** Vendors' drivers, by the name or path that their .icd files give. */
  private static final List<String> KNOWN_DRIVERS =
      List.of(
          "libnvidia-opencl.so.1",
          "libamdocl64.so",
          "/opt/rocm/lib/libamdocl64.so",
          "/opt/rocm/opencl/lib/libamdocl64.so",
          "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
          "/usr/lib64/intel-opencl/libigdrcl.so",
          "libpocl.so.2",
          "libMesaOpenCL.so.1",
          "libRusticlOpenCL.so.1");

  @Override
  public void complete(Candidate install) {
    Machine machine = install.machine();
    Optional<Entry> loader = install.component("loader");
    boolean matters = install.purpose() == Purpose.RUN || install.wants("icd:");
    if (!matters || loader.isEmpty() || machine.platform().isMacos()) {
      return;
    }
    Icds icds = new Icds(machine, loader.get());
    for (Map.Entry<String, Entry> icd : icds.usable.entrySet()) {
      install.supply("icd:" + icd.getKey(), icd.getValue(), Optional.empty());
    }
    if (icds.usable.isEmpty() && install.purpose() == Purpose.RUN && machine.platform().isLinux()) {
      String why =
          icds.broken.isEmpty()
              ? icds.folder.path() + " has no .icd file"
              : String.join("; ", icds.broken);
      why += icds.ignoresFileNames() ? "; " + IGNORED : "";
      install.giveWay(
          Problem.warning(
                  ICD_NONE,
                  loader.get().path() + " would offer no platform: " + why,
                  icds.broken.isEmpty()
                      ? "Install your GPU's OpenCL driver, or PoCL for the processor."
                      : "Mend that entry, or install an OpenCL driver.")
              .asErrorIf(install.isNamed()));
    }
  }

  @Override
  public List<Problem> diagnose(Candidate chosen) {
    Machine machine = chosen.machine();
    List<Problem> problems = new ArrayList<>();
    if (!machine.platform().isLinux()) {
      return problems;
    }
    Entry loader = chosen.component("loader").orElseThrow();
    Icds own = new Icds(machine, loader);
    chosen.detail("loader", "vendors", own.folder.path().toString());
    Icds effective = own;
    List<Sighting> taken = machine.loaderSearch("libOpenCL.so.1");
    if (!taken.isEmpty() && taken.get(0).file().real() != loader.real()) {
      Sighting other = taken.get(0);
      Icds theirs = new Icds(machine, other.file());
      chosen.detail("loader", "default", other.file().path().toString());
      chosen.detail("loader", "defaultIcds", String.join(", ", theirs.usable.keySet()));
      // conda's programs reach its loader by their run path.
      if (other.origin().equals("LD_LIBRARY_PATH") || !chosen.root().condaRecords().isFolder()) {
        effective = theirs;
        compare(machine, loader, own, other, theirs, problems);
      }
    }
    List<String> flaws = new ArrayList<>(own.broken);
    flaws.addAll(effective == own ? List.of() : effective.broken);
    for (String flaw : flaws) {
      problems.add(
          Problem.warning(
              ICD_BROKEN,
              flaw,
              flaw.startsWith("OCL_ICD_")
                  ? "Correct the variable, or unset it."
                  : "Make it name one driver library and nothing else, or remove it."));
    }
    checkUnregistered(machine, loader, own, effective, problems);
    return problems;
  }

  /** Loaders are interchangeable, so another one matters only if it loses a driver. */
  private static void compare(
      Machine machine,
      Entry loader,
      Icds own,
      Sighting other,
      Icds theirs,
      List<Problem> problems) {
    Optional<Problem> fault = machine.fault(other.file());
    List<String> lost = new ArrayList<>();
    for (Map.Entry<String, Entry> icd : own.usable.entrySet()) {
      if (!theirs.has(icd.getValue())) {
        lost.add(icd.getKey());
      }
    }
    if (fault.isPresent() || !lost.isEmpty()) {
      problems.add(
          Problem.warning(
              Problem.SHADOWED,
              "a program gets the loader "
                  + other.file().path()
                  + " ("
                  + other.origin()
                  + "), which "
                  + (fault.isPresent()
                      ? "is damaged"
                      : "does not offer " + String.join(", ", lost)),
              "Put " + loader.parent().path() + " first on LD_LIBRARY_PATH."));
    }
  }

  private static String registration(Machine machine, String name, Icds icds) {
    String line = "the one line " + name + " into a new .icd file in " + icds.folder.path() + ".";
    return machine.variable("OCL_ICD_VENDORS").isPresent()
        ? "Unset OCL_ICD_VENDORS, which hides the usual .icd files; failing that, write " + line
        : "Write " + line;
  }

  private static void checkUnregistered(
      Machine machine, Entry loader, Icds own, Icds effective, List<Problem> problems) {
    Set<String> covered = new HashSet<>();
    for (Icds icds : List.of(own, effective)) {
      for (Entry library : icds.usable.values()) {
        covered.add(stem(library));
      }
    }
    List<String> names = new ArrayList<>(KNOWN_DRIVERS);
    // An SDK keeps its driver beside its loader, where no search need lead.
    for (String name : KNOWN_DRIVERS) {
      if (!name.startsWith("/")) {
        names.add(loader.parent().resolve(name).location());
      }
    }
    for (String name : names) {
      for (Sighting library : machine.loaderSearch(name)) {
        if (machine.fault(library.file()).isEmpty() && covered.add(stem(library.file()))) {
          problems.add(
              Problem.warning(
                  ICD_UNREGISTERED,
                  library.file().path()
                      + " is an OpenCL driver, but nothing tells the loader of it"
                      + (effective.ignoresFileNames() ? "; " + IGNORED : ""),
                  registration(machine, name, effective)));
        }
      }
    }
  }

  /** Another release of a driver that is registered is no oversight. */
  private static String stem(Entry library) {
    return library.name().split("\\.", -1)[0];
  }
}
