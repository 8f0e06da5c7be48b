package dev.gpufind.core.provider;

import dev.gpufind.api.Platform;
import dev.gpufind.api.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The toolkits that one query may need, by id. Read-only once made. */
public final class Registry {
  private final Map<String, Registered> toolkits = new TreeMap<>();
  private final Map<String, String> providerById = new HashMap<>();
  private final List<Problem> problems;

  private Registry(Providers providers, Platform platform, @Nullable String wanted) {
    problems = new ArrayList<>(providers.problems());
    for (Source source : providers.sources) {
      Source.Ids ids = source.ids(platform);
      problems.addAll(ids.failures());
      if (wanted != null && !ids.named.isEmpty() && !ids.named.contains(wanted)) {
        for (String id : ids.named) {
          claim(id, source);
        }
      } else if (ids.failures().isEmpty()) {
        add(source, source.descriptions(platform));
      }
    }
  }

  /**
   * Gathers descriptions. Of two toolkits with one id the first stays.
   *
   * @param wanted an id, to spare the providers that say that they lack it, unless all do
   */
  public static Registry of(Providers providers, Platform platform, @Nullable String wanted) {
    Registry registry = new Registry(providers, platform, wanted);
    return wanted == null || registry.toolkits.containsKey(wanted)
        ? registry
        : new Registry(providers, platform, null);
  }

  private void add(Source source, Source.Descriptions descriptions) {
    for (Registered registered : descriptions.described) {
      if (claim(registered.toolkit().id(), source)) {
        toolkits.put(registered.toolkit().id(), registered);
      }
    }
    problems.addAll(descriptions.failures());
  }

  private boolean claim(String id, Source source) {
    String first = providerById.putIfAbsent(id, source.name);
    if (first != null) {
      problems.add(Guarded.failure(source.name, "it repeats the id " + id + " of " + first));
    }
    return first == null;
  }

  /** Returns the toolkits, sorted by id. */
  public Map<String, Registered> toolkits() {
    return toolkits;
  }

  /** Returns what went wrong in loading the providers and in asking them. */
  public List<Problem> problems() {
    return problems;
  }
}
