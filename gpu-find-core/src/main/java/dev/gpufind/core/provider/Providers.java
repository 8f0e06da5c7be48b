package dev.gpufind.core.provider;

import dev.gpufind.api.Problem;
import dev.gpufind.core.deadline.Deadline;
import dev.gpufind.spi.ToolkitProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The providers of a finder, in the order of their precedence. Read-only once made. */
public final class Providers {
  /** A service loader that is broken beyond one entry may throw for ever. */
  private static final int MAX_FAILURES = 32;

  final List<Source> sources = new ArrayList<>();

  private final List<String> cutOff = new ArrayList<>();
  private final Set<String> jars = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();

  /**
   * Loads providers.
   *
   * @param given the providers to use; null to ask {@link ServiceLoader}
   * @param folders where dropped-in jars are
   */
  public Providers(@Nullable List<ToolkitProvider> given, List<Path> folders) {
    if (given == null) {
      addServices();
    } else {
      for (ToolkitProvider provider : given) {
        sources.add(new Source(provider.getClass().getName(), provider));
      }
    }
    for (Path folder : folders) {
      new ProviderFolder(folder, this).load();
    }
  }

  static boolean isBuiltIn(String name) {
    return name.startsWith("dev.gpufind.provider.");
  }

  private void addServices() {
    ModuleLayer layer = Providers.class.getModule().getLayer();
    // Asking a class loader searches the whole runtime image for service files: 5 ms of a start.
    boolean onlyModules = layer != null && System.getProperty("java.class.path", "").isEmpty();
    ServiceLoader<ToolkitProvider> loader =
        onlyModules
            ? ServiceLoader.load(layer, ToolkitProvider.class)
            : ServiceLoader.load(ToolkitProvider.class, Providers.class.getClassLoader());
    Map<String, ServiceLoader.Provider<ToolkitProvider>> sorted = new TreeMap<>();
    Iterator<ServiceLoader.Provider<ToolkitProvider>> found = loader.stream().iterator();
    for (boolean more = true; more && problems.size() < MAX_FAILURES; ) {
      try {
        more = found.hasNext();
        if (more) {
          ServiceLoader.Provider<ToolkitProvider> service = found.next();
          String name = service.type().getName();
          // Ours sort first, so that another provider cannot take one of their ids.
          sorted.put((isBuiltIn(name) ? "0" : "1") + name, service);
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        problems.add(Guarded.failure("on the class path", e.toString()));
      }
    }
    for (ServiceLoader.Provider<ToolkitProvider> service : sorted.values()) {
      add(service.type().getName(), service);
    }
  }

  void add(String name, Supplier<ToolkitProvider> maker) {
    run(
        name,
        new Guarded() {
          @Override
          protected void work() {
            sources.add(new Source(name, maker.get()));
          }
        });
  }

  /** An option, a variable and the image's own folder may all lead to one jar. */
  boolean isNew(String realPathOfJar) {
    return jars.add(realPathOfJar);
  }

  void run(String name, Guarded work) {
    problems.addAll(work.run(name));
    if (work.wasCutOff()) {
      cutOff.add(name);
    }
  }

  /**
   * Tells whether a provider, a jar or a folder that was cut off in loading has come back since.
   */
  public boolean hasRecovered(Deadline deadline) {
    for (String name : cutOff) {
      if (!deadline.isHung(name)) {
        return true;
      }
    }
    return false;
  }

  void fail(String name, String reason) {
    problems.add(Guarded.failure(name, reason));
  }

  List<Problem> problems() {
    return problems;
  }
}
