package dev.gpufind.all.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gpufind.api.Inventory;
import dev.gpufind.api.Scope;
import dev.gpufind.core.GpuFind;
import dev.gpufind.testkit.FakeMachine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is kept of folders that have had time to settle, before and after a change. */
class KeptAcrossChangesTest {
  private static final Scope TREE = Scope.DEFAULT.scan("/tree");

  @TempDir private Path top;
  @TempDir private Path caches;
  private FakeMachine machine;

  @BeforeEach
  void start() throws IOException {
    assumeTrue(Finders.keepsListingsOf(top));
    machine = FakeMachine.at(top);
  }

  private GpuFind.Builder builder() {
    return Finders.linux().sysroot(top).providers(new SdkProvider("sdk", seen -> {}));
  }

  @Test
  void aNameThatWasAbsentIsFoundOnceItIsThere() throws IOException {
    Path opt = machine.folder("/opt/other").path("/opt");
    Finders.settle();
    GpuFind finder = builder().build();
    for (int query = 0; query < 4; query++) {
      assertEquals(List.of(), finder.list().installs());
    }

    FileTime before = Files.getLastModifiedTime(opt);
    SdkProvider.install(machine, "/opt/sdk");
    Files.setLastModifiedTime(opt, before);

    assertEquals(1, finder.list().installs().size());
    Finders.settle();
    assertEquals(1, finder.list().installs().size());
  }

  @Test
  void aNameIsNotTakenForAbsentBecauseAFolderAboveWasMovedAside() throws IOException {
    SdkProvider.install(machine, "/x/a/b/sdk");
    Finders.settle();
    Path folder = machine.path("/x/a");
    Path aside = machine.path("/x/aside");
    AtomicInteger queries = new AtomicInteger();
    SdkProvider moving =
        new SdkProvider(
            "sdk",
            seen -> {
              int query = queries.incrementAndGet();
              seen.entry("/x/a/b/other").isPresent();
              if (query == 2) {
                move(folder, aside);
                assertFalse(seen.entry("/x/a/b/sdk").isPresent());
                move(aside, folder);
              }
            });
    GpuFind finder = Finders.linux().sysroot(top).providers(moving).build();
    assertEquals(List.of(), finder.list().problems());
    assertEquals(List.of(), finder.list().problems());

    assertEquals(1, finder.list(Scope.DEFAULT.hint("/x/a/b/sdk")).installs().size());
  }

  private static void move(Path from, Path to) {
    try {
      Files.move(from, to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aScanThatMeetsAChangeStoresTheUnchangedFoldersToo() throws IOException {
    for (String root : List.of("a/a/kept", "a/b/gone", "b/a/kept", "b/b/a/kept")) {
      SdkProvider.install(machine, "/tree/" + root);
    }
    Finders.settle();
    GpuFind finder = builder().cacheFolder(caches.resolve("old")).build();
    finder.list(TREE);
    machine.remove("/tree/a/b/gone");
    SdkProvider.install(machine, "/tree/b/b/a/new");
    Finders.settle();

    GpuFind fresh = builder().cacheFolder(caches.resolve("new")).build();
    Inventory truth = fresh.list(TREE);
    assertEquals(4, truth.installs().size());
    assertEquals(truth, finder.list(TREE));
    assertEquals(truth, finder.list(TREE));
    assertEquals(
        fresh.cacheUsage().orElseThrow().bytes(), finder.cacheUsage().orElseThrow().bytes());
  }
}
