package dev.gpufind.core.choice;

import dev.gpufind.api.Problem;
import dev.gpufind.api.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The problems and the trace of a query, in the order met. A problem is noted once. */
public final class Notes {
  private final Map<String, Problem> problems = new LinkedHashMap<>();
  private final List<Step> trace = new ArrayList<>();

  public void add(Problem problem) {
    String key = problem.code() + problem.message();
    if (problem.isError() || !problems.containsKey(key)) {
      problems.put(key, problem);
    }
  }

  public void addAll(Notes later) {
    addAll(later.problems());
    trace.addAll(later.trace);
  }

  /** Adds the notes of another pass over the same places, less the steps that are here already. */
  public void addUnrepeated(Notes again) {
    addAll(again.problems());
    Set<List<String>> known = new HashSet<>();
    for (Step step : trace) {
      known.add(fieldsOf(step));
    }
    for (Step step : again.trace) {
      if (!known.contains(fieldsOf(step))) {
        trace.add(step);
      }
    }
  }

  private static List<String> fieldsOf(Step step) {
    return List.of(step.toolkit(), step.origin(), step.place(), step.verdict());
  }

  public void addAll(List<Problem> more) {
    for (int i = 0; i < more.size(); i++) {
      add(more.get(i));
    }
  }

  /** Adds the problems of an install that lost, none of which can be an error. */
  void addAsWarnings(List<Problem> more) {
    for (Problem problem : more) {
      add(problem.asErrorIf(false));
    }
  }

  public void trace(Step step) {
    trace.add(step);
  }

  public List<Problem> problems() {
    return new ArrayList<>(problems.values());
  }

  public List<Step> trace() {
    return trace;
  }
}
