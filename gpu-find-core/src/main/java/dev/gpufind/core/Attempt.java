package dev.gpufind.core;

import dev.gpufind.api.Install;
import dev.gpufind.api.Load;
import dev.gpufind.api.Problem;
import dev.gpufind.api.UnknownNameException;
import dev.gpufind.core.choice.Notes;
import dev.gpufind.core.deadline.ReadAhead;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Faults;
import dev.gpufind.core.place.Surroundings;
import dev.gpufind.core.provider.Registered;
import dev.gpufind.core.provider.Registry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One lead's pass over the toolkits of an {@link Inquiry}, with their shares joined in order. */
final class Attempt {
  final Notes notes = new Notes();
  final List<Install> installs = new ArrayList<>();
  final List<Install> chosen = new ArrayList<>();
  final List<Load> loads = new ArrayList<>();
  final List<Registered> toolkits = new ArrayList<>();
  final Surroundings around;
  final Registry registry;
  final boolean areNamed;

  /** Whether the provider of a toolkit that was asked about has failed. */
  boolean providerFailed;

  Attempt(Surroundings around, Registry registry, List<String> named) {
    this.around = around;
    this.registry = registry;
    areNamed = !named.isEmpty();
    notes.addAll(registry.problems());
    for (String id : new LinkedHashSet<>(areNamed ? named : registry.toolkits().keySet())) {
      Registered toolkit = registry.toolkits().get(id);
      if (toolkit != null) {
        toolkits.add(toolkit);
      } else if (registry.problems().isEmpty()) {
        throw new UnknownNameException("toolkit", id, registry.toolkits().keySet());
      } else {
        // It may be the toolkit of the provider that could not be loaded.
        providerFailed = true;
      }
    }
  }

  void search(Inquiry<?> inquiry) {
    boolean shared = around.scope().scans().isEmpty();
    List<Registered> order = shared ? largestFirst() : toolkits;
    ReadAhead<Registered, Share> ahead =
        new ReadAhead<>(order, /* worthHelpers= */ 2) {
          @Override
          protected Share read(Registered toolkit) {
            Share share = new Share(inquiry, Attempt.this, toolkit);
            share.run(toolkit.providerName());
            return share;
          }

          @Override
          public boolean mayGoUnused() {
            return false;
          }
        };
    if (shared) {
      ahead.start();
    }
    List<Share> shares = new ArrayList<>();
    for (int i = 0; i < order.size(); i++) {
      Share share = ahead.take(i);
      shares.add(share);
      // Only the lead may wait for a scan, and a toolkit that was searched in full has done so.
      if (!shared && !share.trail.isPinned() && share.failures().isEmpty()) {
        shared = true;
        ahead.start();
      }
    }
    for (Registered toolkit : toolkits) {
      join(shares.get(order.indexOf(toolkit)));
    }
  }

  /** The others can be searched beside the largest, but only if that is begun at once. */
  private List<Registered> largestFirst() {
    List<Registered> order = new ArrayList<>(toolkits);
    for (int i = 1; i < order.size(); i++) {
      if (order.get(i).toolkit().parts().size() > order.get(0).toolkit().parts().size()) {
        order.add(0, order.remove(i));
      }
    }
    return order;
  }

  private void join(Share share) {
    notes.addAll(share.notes);
    notes.addAll(share.failures());
    providerFailed |= !share.failures().isEmpty();
    installs.addAll(share.installs);
    chosen.addAll(share.chosen);
    loads.addAll(share.loads);
  }

  /** Returns the problems, with every silence that no place has accounted for. */
  List<Problem> problems() {
    // A timeout's message begins with its path, which accounts for the folders above it too.
    Set<String> named = new HashSet<>();
    for (Problem problem : notes.problems()) {
      String message = problem.code().equals(Problem.TIMEOUT) ? problem.message() : "";
      for (int end = 1; end < message.length(); end++) {
        if ("/\\ ".indexOf(message.charAt(end)) >= 0) {
          named.add(message.substring(0, end));
        }
      }
    }
    for (Node node : around.target().index().silent()) {
      if (!named.contains(node.shown())) {
        notes.add(Faults.timeout(node.shown(), around.timeout()));
      }
    }
    // A root that holds one toolkit is no mistake for not holding the others.
    boolean excused = !areNamed && !installs.isEmpty() && around.scope().root().isPresent();
    List<Problem> problems = new ArrayList<>();
    for (Problem problem : notes.problems()) {
      if (!excused || !problem.code().equals(Problem.BAD_ROOT)) {
        problems.add(problem);
      }
    }
    return problems;
  }
}
