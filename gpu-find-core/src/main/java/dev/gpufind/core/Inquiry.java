package dev.gpufind.core;

import dev.gpufind.api.Query;
import dev.gpufind.api.Scope;
import dev.gpufind.core.choice.Notes;
import dev.gpufind.core.deadline.Job;
import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.deadline.Work;
import dev.gpufind.core.index.Kind;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Target;
import dev.gpufind.core.place.Hints;
import dev.gpufind.core.place.Surroundings;
import dev.gpufind.core.provider.Registry;
import dev.gpufind.core.scan.Scans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call to a finder. What it has read of the disk outlives the attempts to answer it. */
abstract class Inquiry<T> implements Job<T> {
  private final World world;
  private final Scope scope;
  private final List<String> named;

  private final Map<Set<String>, Scans> scansByToolkits = new HashMap<>();
  private @Nullable Target target;
  private @Nullable Target scoutTarget;
  private volatile Notes notesOfAnswer = new Notes();

  Inquiry(World world, Scope scope, List<String> named) {
    this.world = world;
    this.scope = scope;
    this.named = named;
  }

  /** Fills in one toolkit's share, on any of the query's threads. */
  abstract void search(Share share);

  abstract T answer(Attempt attempt);

  /** Reads what more this kind of query is sure to need of Linux, whatever the toolkits. */
  void readAhead(Target linux) {}

  /** A scan looks for every toolkit at once, so that they share its listings in the cache. */
  boolean needsAllToolkits() {
    return named.size() != 1 || !scope.scans().isEmpty();
  }

  @Override
  public final @Nullable Work headStart() {
    return world.hasProviders() ? null : new HeadStart(this);
  }

  @Override
  public final T run(boolean scouting) {
    Registry registry = world.registry(needsAllToolkits() ? null : named.get(0));
    Target seen = scouting ? scoutTarget() : target();
    Node top = seen.entry("/");
    if (seen.index().hasSysroot() && top.kind() == Kind.MISSING) {
      throw new IllegalArgumentException("the sysroot " + top.host() + " is not a folder");
    }
    Hints hints = new Hints(scope, seen);
    Scans scanner = scope.scans().isEmpty() ? null : scans(registry);
    Surroundings around =
        new Surroundings(seen, scope, hints, scanner, world.deadline.describeTimeout());
    Attempt attempt = new Attempt(around, registry, named);
    attempt.search(this);
    T answer = answer(attempt);
    Shift.current().checkWanted();
    if (!scouting) {
      notesOfAnswer = attempt.notes;
    }
    return answer;
  }

  /** Returns the query that describes a toolkit's installs in a list of them. */
  final Query toList(String toolkit) {
    Query query = Query.toBuild(toolkit);
    return world.listsOptional ? query : query.requiredOnly();
  }

  final Notes notesOfAnswer() {
    return notesOfAnswer;
  }

  @Override
  public final synchronized void forgetScouting() {
    scoutTarget = null;
  }

  final synchronized Target target() {
    if (target == null) {
      target = world.newTarget(scope);
    }
    return target;
  }

  /** Scouts take slow places for dead, so they keep an index of their own. */
  private synchronized Target scoutTarget() {
    if (scoutTarget == null) {
      scoutTarget = world.newTarget(scope);
    }
    return scoutTarget;
  }

  /**
   * A scout may lack a provider that was slow to load, and its scan would miss that one's files.
   */
  private synchronized Scans scans(Registry registry) {
    Set<String> toolkits = registry.toolkits().keySet();
    Scans scans = scansByToolkits.get(toolkits);
    if (scans == null) {
      scans = world.newScans(registry);
      scansByToolkits.put(toolkits, scans);
    }
    return scans;
  }
}
