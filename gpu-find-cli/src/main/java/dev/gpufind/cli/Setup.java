package dev.gpufind.cli;

import dev.gpufind.api.Platform;
import dev.gpufind.core.GpuFind;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the finder that a command line and gpu-find's own variables ask for. */
final class Setup implements LongConsumer {
  private final Arguments arguments;
  private final Map<String, String> process;
  private final Output err;
  private @Nullable GpuFind finder;
  private long shownAt;
  private boolean answered;

  Setup(Arguments arguments, Map<String, String> process, Output err) {
    this.arguments = arguments;
    this.process = process;
    this.err = err;
  }

  GpuFind finder() {
    GpuFind known = finder;
    if (known == null) {
      known = newFinder();
      finder = known;
    }
    return known;
  }

  private GpuFind newFinder() {
    GpuFind.Builder builder =
        GpuFind.builder().keepListings(false).logging(arguments.has("verbose"));
    // A list for a person shows no components.
    builder.listOptional(
        arguments.has("format") && !arguments.all("format").get(0).equalsIgnoreCase("text"));
    Optional<String> sysroot = arguments.one("sysroot");
    Map<String, String> variables = variables();
    if (sysroot.isPresent()) {
      builder.sysroot(Path.of(sysroot.get())).variables(arguments.variables());
    } else if (variables != System.getenv()) {
      // The process's own are the default, and decoding them all to copy them takes time.
      builder.variables(variables);
    }
    if (arguments.has("platform")) {
      builder.platform(Platform.parse(arguments.one("platform").orElseThrow()));
    }
    if (arguments.has("timeout")) {
      builder.timeout(seconds(arguments.one("timeout").orElseThrow()));
    }
    Optional<Path> cache = cacheFolder();
    if (cache.isPresent() && !arguments.has("no-cache")) {
      builder.cacheFolder(cache.get());
    }
    if (arguments.has("scan") && takesEscapes(err)) {
      builder.scanProgress(this);
    }
    for (String folder : providerFolders()) {
      builder.addProviders(Path.of(folder));
    }
    return builder.build();
  }

  /** Returns this process's variables, with those of {@code --env} unless they are a sysroot's. */
  Map<String, String> variables() {
    if (!arguments.has("env") || arguments.has("sysroot")) {
      return process;
    }
    Map<String, String> all = new HashMap<>(process);
    all.putAll(arguments.variables());
    return all;
  }

  private static Duration seconds(String text) {
    try {
      // Our own suffix keeps 2d from passing for two seconds. BigDecimal takes 20 ms to set up.
      return Duration.ofNanos((long) (Double.parseDouble(text + "d") * 1e9));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "--timeout takes seconds, such as 2 or 0.5, not '" + text + "'", e);
    }
  }

  /** A relative value is void, as the XDG specification says. */
  private Optional<Path> cacheFolder() {
    if (arguments.has("scan") || arguments.command().equals("cache")) {
      String cacheHome = process.getOrDefault("XDG_CACHE_HOME", "");
      String home = process.getOrDefault("HOME", "");
      if (cacheHome.startsWith("/") || home.startsWith("/")) {
        return Optional.of(
            Path.of(cacheHome.startsWith("/") ? cacheHome : home + "/.cache", "gpu-find"));
      }
    }
    return Optional.empty();
  }

  /** An empty name would mean the working folder, which is never searched for code. */
  private Set<String> providerFolders() {
    Set<String> folders = new LinkedHashSet<>(arguments.all("providers"));
    for (String folder :
        process.getOrDefault("GPU_FIND_PROVIDERS", "").split(File.pathSeparator, -1)) {
      folders.add(folder.strip());
    }
    String home = System.getProperty("gpufind.home");
    String[] droppedIn = home == null ? null : new File(home, "providers").list();
    if (droppedIn != null && droppedIn.length > 0) {
      folders.add(new File(home, "providers").getPath());
    }
    folders.remove("");
    return folders;
  }

  boolean takesEscapes(Output output) {
    return !"dumb".equals(process.get("TERM")) && output.isTerminal();
  }

  /** Shows a scan's progress, ten times a second. */
  @Override
  public synchronized void accept(long folders) {
    if (!answered && System.currentTimeMillis() - shownAt >= 100) {
      shownAt = System.currentTimeMillis();
      err.write("\rscanning: " + folders + " folders\033[K");
    }
  }

  /** Ends the progress for good: a scan that was given up on may still report. */
  synchronized void clearProgress() {
    if (shownAt != 0 && !answered) {
      err.write("\r\033[K");
    }
    answered = true;
  }
}
