package dev.gpufind.benchmarks.process;

import dev.gpufind.spi.ToolkitProvider;
import java.util.ServiceLoader;

/** Loads the providers, and then the classes that are named, without making a query. */
public final class LoadOnly {
  private LoadOnly() {}

  /** Prints how many providers there are. */
  public static void main(String[] classes) throws ClassNotFoundException {
    int providers = 0;
    for (ToolkitProvider provider : ServiceLoader.load(ToolkitProvider.class)) {
      providers += provider == null ? 0 : 1;
    }
    for (String name : classes) {
      Class.forName(name);
    }
    System.out.println(providers);
  }
}
