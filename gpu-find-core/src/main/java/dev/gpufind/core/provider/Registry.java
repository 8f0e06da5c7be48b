package dev.gpufind.core.provider;

import dev.gpufind.api.Platform;
import dev.gpufind.api.Problem;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The toolkits that some providers describe, by id. Read-only once made. */
public final class Registry {
  /** Stands for a toolkit's id where all are wanted. */
  public static final String ALL = "";

  private final Providers providers;
  private final Map<String, Registered> toolkits = new TreeMap<>();
  private final Map<String, String> providerById = new HashMap<>();
  private final List<Problem> problems;

  /**
   * Asks for descriptions. Of two toolkits with one id the first stays.
   *
   * @param wanted an id, to spare the providers that say that they lack it; or {@link #ALL}
   */
  public Registry(Providers providers, Platform platform, String wanted) {
    this.providers = providers;
    problems = new ArrayList<>(providers.problems());
    for (int i = 0; i < providers.names.size(); i++) {
      String name = providers.names.get(i);
      ToolkitProvider provider = providers.instances.get(i);
      Guarded asking =
          new Guarded() {
            @Override
            protected void work() {
              ask(name, provider, platform, wanted);
            }
          };
      problems.addAll(asking.run(name));
    }
  }

  private void ask(String name, ToolkitProvider provider, Platform platform, String wanted) {
    List<String> ids = wanted.equals(ALL) ? List.of() : provider.ids(platform);
    if (!ids.isEmpty() && !ids.contains(wanted)) {
      for (String id : ids) {
        claim(id, name);
      }
      return;
    }
    for (Toolkit toolkit : provider.toolkits(platform)) {
      Registered registered = new Registered(name, provider, toolkit, platform);
      // Ours pass the contract suite, and a query should not pay for toolkits it ignores.
      if (!Providers.isBuiltIn(name)) {
        registered.check();
      }
      if (claim(toolkit.id(), name)) {
        toolkits.put(toolkit.id(), registered);
      }
    }
  }

  private boolean claim(String id, String provider) {
    String first = providerById.putIfAbsent(id, provider);
    if (first != null) {
      problems.add(Guarded.failure(provider, "it repeats the id " + id + " of " + first));
    }
    return first == null;
  }

  public Providers providers() {
    return providers;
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
