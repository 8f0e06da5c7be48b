package dev.gpufind.core.provider;

import dev.gpufind.api.Platform;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One provider, and what it has said. It is asked each thing once, so that a search in which it
 * later hangs does not hold up the queries about other providers.
 */
final class Source {
  final String name;

  private final ToolkitProvider provider;
  private volatile @Nullable Ids ids;
  private volatile @Nullable Descriptions descriptions;

  /** The ids that the provider names. */
  final class Ids extends Guarded {
    List<String> named = List.of();

    private final Platform platform;

    private Ids(Platform platform) {
      this.platform = platform;
    }

    @Override
    protected void work() {
      named = List.copyOf(provider.ids(platform));
    }
  }

  /** The toolkits that the provider described before any failure. */
  final class Descriptions extends Guarded {
    final List<Registered> described = new ArrayList<>();

    private final Platform platform;

    private Descriptions(Platform platform) {
      this.platform = platform;
    }

    @Override
    protected void work() {
      for (Toolkit toolkit : provider.toolkits(platform)) {
        Registered registered = new Registered(name, provider, toolkit, platform);
        // Ours pass the contract suite, and a query should not pay for toolkits it ignores.
        if (!Providers.isBuiltIn(name)) {
          registered.check();
        }
        described.add(registered);
      }
    }
  }

  Source(String name, ToolkitProvider provider) {
    this.name = name;
    this.provider = provider;
  }

  Ids ids(Platform platform) {
    Ids known = ids;
    if (known == null || known.wasCutOff()) {
      known = new Ids(platform);
      known.run(name);
      ids = known;
    }
    return known;
  }

  Descriptions descriptions(Platform platform) {
    Descriptions known = descriptions;
    if (known == null || known.wasCutOff()) {
      known = new Descriptions(platform);
      known.run(name);
      descriptions = known;
    }
    return known;
  }
}
