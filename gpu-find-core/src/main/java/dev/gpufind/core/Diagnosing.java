package dev.gpufind.core;

import dev.gpufind.api.Device;
import dev.gpufind.api.Diagnosis;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Query;
import dev.gpufind.api.Scope;
import dev.gpufind.core.choice.Answer;
import dev.gpufind.core.choice.Census;
import dev.gpufind.core.choice.Chooser;
import dev.gpufind.core.choice.Draft;
import dev.gpufind.core.choice.Notes;
import dev.gpufind.core.doctor.LoadCheck;
import dev.gpufind.core.machine.Target;
import dev.gpufind.core.provider.Guarded;
import dev.gpufind.core.provider.Registered;
import dev.gpufind.spi.Machine;
import dev.gpufind.spi.PciDevice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Answers {@link GpuFind#doctor}. */
final class Diagnosing extends Inquiry<Diagnosis> {
  Diagnosing(World world, Scope scope, List<String> toolkits) {
    super(world, scope, toolkits);
  }

  /** Every provider is asked for its devices. */
  @Override
  boolean needsAllToolkits() {
    return true;
  }

  @Override
  void search(Share share) {
    // The findings are those of the choice: an install below the answer stops no program.
    share.installs.addAll(
        Census.take(share.wish(toList(share.id())), share.trail, new Notes(), false));
    Draft draft =
        new Chooser(share.wish(Query.toRun(share.id())), share.trail, share.notes).choose();
    if (draft != null) {
      share.notes.addAll(draft.toolkit().rules().diagnose(draft));
      share.chosen.add(Answer.of(draft));
      share.loads.addAll(LoadCheck.of(draft, share.notes));
    }
  }

  @Override
  void readAhead(Target linux) {
    linux.loader().configuredFolders();
    linux.pciDevices();
  }

  @Override
  Diagnosis answer(Attempt attempt) {
    List<Device> devices = devices(attempt, attempt.around.target());
    List<Problem> worstFirst = new ArrayList<>();
    List<Problem> warnings = new ArrayList<>();
    for (Problem problem : attempt.problems()) {
      (problem.isError() ? worstFirst : warnings).add(problem);
    }
    worstFirst.addAll(warnings);
    return new Diagnosis(
        devices,
        attempt.installs,
        attempt.chosen,
        attempt.loads,
        worstFirst,
        attempt.notes.trace());
  }

  private static List<Device> devices(Attempt attempt, Machine machine) {
    List<Device> devices = new ArrayList<>();
    Set<String> asked = new HashSet<>();
    for (Registered toolkit : attempt.registry.toolkits().values()) {
      Guarded listing =
          new Guarded() {
            @Override
            protected void work() {
              devices.addAll(List.copyOf(toolkit.provider().devices(machine)));
            }
          };
      if (asked.add(toolkit.providerName())) {
        attempt.notes.addAll(listing.run(toolkit.providerName()));
      }
    }
    Set<String> claimed = new HashSet<>();
    for (Device device : devices) {
      claimed.add(device.address().orElse(""));
    }
    for (PciDevice device : machine.pciDevices()) {
      if (!claimed.contains(device.address())) {
        devices.add(device.asDevice("other"));
      }
    }
    return devices;
  }
}
