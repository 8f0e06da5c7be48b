package dev.gpufind.all.limits;

import static dev.gpufind.all.limits.Finders.assertNames;
import static dev.gpufind.all.limits.Finders.messages;
import static dev.gpufind.all.limits.Finders.roots;
import static dev.gpufind.api.Problem.PROVIDER_FAILED;
import static dev.gpufind.api.Problem.TIMEOUT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gpufind.api.Inventory;
import dev.gpufind.api.Outcome;
import dev.gpufind.api.Platform;
import dev.gpufind.api.Query;
import dev.gpufind.api.Scope;
import dev.gpufind.core.GpuFind;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Providers are known by their classes, so each one here is a subclass of its own. */
@Timeout(60)
class HangingProvidersTest {
  private static final Query SDK = Query.toBuild("sdk");

  @AutoClose private final WatchedDisk disk = new WatchedDisk();
  private final ToolkitProvider sound = new SdkProvider("sound", machine -> {});

  @BeforeEach
  void install() {
    SdkProvider.install(disk.machine, "/opt/sdk");
    disk.finder().providers(sound).build().list();
  }

  private GpuFind finderOf(ToolkitProvider... providers) {
    return disk.finder().timeout(Duration.ofMillis(300)).providers(providers).build();
  }

  @Test
  void twoThatHangAreCutOffAndLaterQueriesAddNoThread() {
    ToolkitProvider first = new SdkProvider("a", machine -> disk.block()) {};
    ToolkitProvider second = new SdkProvider("sdk", machine -> disk.block()) {};
    GpuFind finder = finderOf(first, second, sound);

    Inventory inventory = finder.list();

    assertEquals(List.of("/opt/sdk"), roots(inventory));
    for (ToolkitProvider hung : List.of(first, second)) {
      assertNames(inventory.problems(), TIMEOUT, hung.getClass().getName());
      assertNames(inventory.problems(), PROVIDER_FAILED, hung.getClass().getName());
    }
    int stuck = disk.stuckThreads.get();
    for (int i = 0; i < 20; i++) {
      assertEquals(inventory, finder.list());
      assertFalse(assertInstanceOf(Outcome.NotFound.class, finder.find(SDK)).conclusive());
    }
    assertEquals(stuck, disk.stuckThreads.get());
  }

  @Test
  void oneThatHangsInASearchIsNoProblemOfAnotherToolkit() {
    GpuFind finder = finderOf(new SdkProvider("bad", machine -> disk.block()) {}, sound);
    assertNames(finder.find(Query.toBuild("bad")).problems(), TIMEOUT, "did not answer");

    assertEquals(List.of(), finder.find(Query.toBuild("sound")).problems());
  }

  @Test
  void oneThatHangsWhileLoadingIsLoadedOnceItReturns() {
    ToolkitProvider late =
        new SdkProvider("sdk", machine -> {}) {
          @Override
          public List<Toolkit> toolkits(Platform target) {
            disk.block();
            return super.toolkits(target);
          }
        };
    GpuFind finder = finderOf(late, sound);

    assertEquals(List.of("/opt/sdk"), roots(finder.list()));
    assertNames(finder.find(SDK).problems(), TIMEOUT, late.getClass().getName());
    assertEquals(1, disk.stuckThreads.get());

    disk.revive();
    Finders.await(() -> finder.find(SDK).install().isPresent());
    assertEquals(List.of(), finder.list().problems());
  }

  @Test
  void aScanLooksForTheFilesOfOneThatIsSlowToLoad() {
    SdkProvider.install(disk.machine, "/tree/sdk");
    ToolkitProvider slow =
        new SdkProvider("sdk", machine -> {}) {
          @Override
          public List<Toolkit> toolkits(Platform target) {
            Finders.sleep(400);
            return super.toolkits(target);
          }
        };
    GpuFind finder = disk.finder().providers(slow).build();

    Outcome outcome = finder.find(SDK.in(Scope.DEFAULT.scan("/tree")));

    assertEquals("/tree/sdk", outcome.orElseThrow().root().toString());
  }

  @Test
  void oneThatLoopsOverTheDiskIsCutOffToo() {
    ToolkitProvider looping =
        new SdkProvider(
            "sdk",
            machine -> {
              for (int i = 0; !machine.entry("/opt/" + i).isPresent(); i++) {
                Finders.sleep(5);
              }
            });

    assertNames(finderOf(looping).find(SDK).problems(), PROVIDER_FAILED, "hung");
  }

  @Test
  void aSlowOneIsNotBlamedForTheDeadPlaceThatItThenReads() {
    disk.kill("/mnt");
    ToolkitProvider slow =
        new SdkProvider(
            "sdk",
            machine -> {
              Finders.sleep(260);
              machine.entry("/mnt").isPresent();
            });

    Outcome outcome =
        disk.finder().timeout(Duration.ofSeconds(1)).providers(slow).build().find(SDK);

    assertEquals("/opt/sdk", outcome.orElseThrow().root().toString());
    assertEquals(List.of("/mnt did not answer within 1 s"), messages(outcome.problems(), TIMEOUT));
  }

  @Test
  void queriesThatAreInterruptedDoNotEachLoseAThreadToIt() {
    Thread caller = Thread.currentThread();
    GpuFind finder =
        finderOf(
            new SdkProvider(
                "sdk",
                machine -> {
                  caller.interrupt();
                  disk.block();
                }));

    assertThrows(CancellationException.class, () -> finder.find(SDK));
    assertTrue(Thread.interrupted());

    assertNames(finder.find(SDK).problems(), PROVIDER_FAILED, "hung");
    assertEquals(1, disk.stuckThreads.get());
  }
}
