package dev.gpufind.core.provider;

import dev.gpufind.api.Problem;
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

/** The providers of a finder, loaded but not yet asked anything. Read-only once made. */
public final class Providers {
  /** A service loader that is broken beyond one entry may throw for ever. */
  private static final int MAX_FAILURES = 32;

  /** In their order of precedence. */
  final List<ToolkitProvider> instances = new ArrayList<>();

  /** What messages call each instance. */
  final List<String> names = new ArrayList<>();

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
        instances.add(provider);
        names.add(provider.getClass().getName());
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

  void add(String name, Supplier<ToolkitProvider> source) {
    run(
        name,
        new Guarded() {
          @Override
          protected void work() {
            instances.add(source.get());
            names.add(name);
          }
        });
  }

  /** An option, a variable and the image's own folder may all lead to one jar. */
  boolean isNew(String realPathOfJar) {
    return jars.add(realPathOfJar);
  }

  void run(String name, Guarded work) {
    problems.addAll(work.run(name));
  }

  void fail(String name, String reason) {
    problems.add(Guarded.failure(name, reason));
  }

  public List<Problem> problems() {
    return problems;
  }
}
