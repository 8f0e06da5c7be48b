package dev.gpufind.core.provider;

import dev.gpufind.api.Problem;
import dev.gpufind.core.machine.Target;
import dev.gpufind.spi.ToolkitProvider;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * A folder of dropped-in jars, or one such jar. Each jar gets a class loader of its own, which also
 * sees the other jars, so a provider may bring libraries.
 */
final class ProviderFolder {
  private static final String SERVICE = ToolkitProvider.class.getName();
  private static final int MAX_DECLARATION_BYTES = 1 << 20;

  private final Path folder;
  private final Providers providers;
  private final Map<Path, List<String>> classesByJar = new TreeMap<>();
  private final Set<Path> metBefore = new HashSet<>();
  private final Map<Path, ModuleDescriptor> modules = new HashMap<>();

  ProviderFolder(Path folder, Providers providers) {
    this.folder = folder;
    this.providers = providers;
  }

  void load() {
    Set<Path> jars = new TreeSet<>();
    providers.run(
        "folder " + folder,
        new Guarded() {
          @Override
          protected void work() throws IOException {
            jars.addAll(jars());
          }
        });
    boolean anyProvider = false;
    for (Path jar : jars) {
      providers.run(
          jar.toString(),
          new Guarded() {
            @Override
            protected void work() throws IOException {
              readDeclarations(jar);
            }
          });
      anyProvider |= !classesByJar.getOrDefault(jar, List.of()).isEmpty();
    }
    for (Map.Entry<Path, List<String>> jar : classesByJar.entrySet()) {
      if (metBefore.contains(jar.getKey())) {
        continue;
      }
      if (!anyProvider) {
        providers.fail(jar.getKey().toString(), "it declares no " + SERVICE);
      } else if (!jar.getValue().isEmpty() && hasItsModules(jar.getKey())) {
        add(jar.getKey(), jar.getValue());
      }
    }
  }

  private List<Path> jars() throws IOException {
    if (folder.toString().isEmpty()) {
      // Newer JDKs would list the working folder.
      throw new IOException("it has no name");
    }
    File place = folder.toFile();
    String[] names = place.list();
    if (names == null && !place.isFile()) {
      String why = place.exists() ? " cannot be listed" : " does not exist";
      providers
          .problems()
          .add(
              Problem.warning(
                  Problem.PROVIDER_FAILED,
                  "the provider folder " + folder + why,
                  "Correct its path, or stop naming it."));
      return List.of();
    }
    if (names == null) {
      return List.of(folder);
    }
    List<Path> jars = new ArrayList<>();
    for (String name : names) {
      if (name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".")) {
        jars.add(folder.resolve(name));
      }
    }
    return jars;
  }

  private void readDeclarations(Path path) throws IOException {
    if (!path.toFile().isFile()) {
      throw new IOException("it is not a regular file");
    }
    if (!providers.isNew(path.toFile().getCanonicalPath())) {
      metBefore.add(path);
    }
    Set<String> classes = new LinkedHashSet<>();
    try (JarFile jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
      byte[] descriptor = read(jar, "module-info.class");
      if (descriptor.length > 0) {
        ModuleDescriptor module = ModuleDescriptor.read(ByteBuffer.wrap(descriptor));
        modules.put(path, module);
        for (ModuleDescriptor.Provides provides : module.provides()) {
          classes.addAll(provides.service().equals(SERVICE) ? provides.providers() : List.of());
        }
      }
      String services =
          new String(read(jar, "META-INF/services/" + SERVICE), StandardCharsets.UTF_8);
      for (String line : Target.split(services.replace("\uFEFF", ""), '\n')) {
        int comment = line.indexOf('#');
        classes.add((comment < 0 ? line : line.substring(0, comment)).strip());
      }
    }
    classes.remove("");
    classesByJar.put(path, List.copyOf(classes));
  }

  private static byte[] read(JarFile jar, String name) throws IOException {
    JarEntry entry = jar.getJarEntry(name);
    if (entry == null) {
      return new byte[0];
    }
    try (InputStream in = jar.getInputStream(entry)) {
      return in.readNBytes(MAX_DECLARATION_BYTES);
    }
  }

  private boolean hasItsModules(Path jar) {
    ModuleDescriptor module = modules.get(jar);
    if (module == null) {
      return true;
    }

    // A plain jar beside it may be the automatic module that it requires.
    boolean onlyModulesHere = true;
    Set<String> here = new HashSet<>(List.of("dev.gpufind.api", "dev.gpufind.core"));
    for (Map.Entry<Path, List<String>> other : classesByJar.entrySet()) {
      ModuleDescriptor descriptor = modules.get(other.getKey());
      onlyModulesHere &= descriptor != null || !other.getValue().isEmpty();
      here.add(descriptor == null ? "" : descriptor.name());
    }
    for (ModuleDescriptor.Requires required : new TreeSet<>(module.requires())) {
      String name = required.name();
      if (!required.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC)
          && !here.contains(name)
          && ModuleLayer.boot().findModule(name).isEmpty()
          && (onlyModulesHere || name.startsWith("java.") || name.startsWith("jdk."))) {
        providers.fail(
            jar.toString(), "it needs the module " + name + ", which this runtime lacks");
        return false;
      }
    }
    return true;
  }

  private void add(Path jar, List<String> classes) {
    Set<Path> path = new LinkedHashSet<>(List.of(jar));
    path.addAll(classesByJar.keySet());
    ClassLoader loader = loaderOf(path);
    for (String name : classes) {
      providers.add(
          name + " in " + jar,
          new Supplier<>() {
            @Override
            public ToolkitProvider get() {
              return instantiate(name, loader);
            }
          });
    }
  }

  private static ClassLoader loaderOf(Set<Path> jars) {
    List<URL> urls = new ArrayList<>();
    try {
      for (Path jar : jars) {
        urls.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new URLClassLoader(urls.toArray(new URL[0]), ToolkitProvider.class.getClassLoader());
  }

  /**
   * As {@link java.util.ServiceLoader} does: by a static {@code provider()}, or else by the
   * constructor.
   */
  private static ToolkitProvider instantiate(String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, true, loader);
      for (Method method : type.getMethods()) {
        if (method.getName().equals("provider")
            && Modifier.isStatic(method.getModifiers())
            && method.getParameterCount() == 0) {
          return (ToolkitProvider) method.invoke(null);
        }
      }
      return type.asSubclass(ToolkitProvider.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
