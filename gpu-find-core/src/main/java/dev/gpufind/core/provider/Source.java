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
  private volatile @Nullable Asking ids;
  private volatile @Nullable Asking descriptions;

  /** One question to the provider, with what came of it before any failure. */
  final class Asking extends Guarded {
    final List<String> named = new ArrayList<>();
    final List<Registered> described = new ArrayList<>();

    private final Platform platform;
    private final boolean forDescriptions;

    private Asking(Platform platform, boolean forDescriptions) {
      this.platform = platform;
      this.forDescriptions = forDescriptions;
    }

    @Override
    protected void work() {
      if (!forDescriptions) {
        named.addAll(List.copyOf(provider.ids(platform)));
        return;
      }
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

  Asking ids(Platform platform) {
    Asking known = ids;
    if (known == null || known.wasCutOff()) {
      known = ask(platform, false);
      ids = known;
    }
    return known;
  }

  Asking descriptions(Platform platform) {
    Asking known = descriptions;
    if (known == null || known.wasCutOff()) {
      known = ask(platform, true);
      descriptions = known;
    }
    return known;
  }

  private Asking ask(Platform platform, boolean forDescriptions) {
    Asking asking = new Asking(platform, forDescriptions);
    asking.run(name);
    return asking;
  }
}
