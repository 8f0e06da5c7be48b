package dev.gpufind.benchmarks.process;

import dev.gpufind.spi.ToolkitProvider;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** Loads the providers and the classes that are named, on two threads, without making a query. */
public final class LoadOnly extends Thread {
  private final String[] classes;
  private final AtomicInteger next = new AtomicInteger();

  private LoadOnly(String[] classes) {
    this.classes = classes;
  }

  /** Prints how many providers there are. */
  public static void main(String[] classes) throws InterruptedException {
    LoadOnly loader = new LoadOnly(classes);
    loader.start();
    int providers = 0;
    for (ToolkitProvider provider : ServiceLoader.load(ToolkitProvider.class)) {
      providers += provider == null ? 0 : 1;
    }
    loader.loadTheRest();
    loader.join();
    System.out.println(providers);
  }

  @Override
  public void run() {
    loadTheRest();
  }

  private void loadTheRest() {
    for (int i = next.getAndIncrement(); i < classes.length; i = next.getAndIncrement()) {
      try {
        Class.forName(classes[i]);
      } catch (ClassNotFoundException e) {
        throw new IllegalArgumentException(e);
      }
    }
  }
}
