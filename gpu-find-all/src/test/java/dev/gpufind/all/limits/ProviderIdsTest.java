package dev.gpufind.all.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gpufind.api.Platform;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Query;
import dev.gpufind.api.UnknownNameException;
import dev.gpufind.core.GpuFind;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import dev.gpufind.testkit.FakeMachine;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProviderIdsTest {
  @TempDir private Path top;

  private static final class Naming extends SdkProvider {
    private final String named;
    private final AtomicInteger descriptions = new AtomicInteger();

    Naming(String id, String named) {
      super(id, machine -> {});
      this.named = named;
    }

    @Override
    public List<String> ids(Platform target) {
      return List.of(named);
    }

    @Override
    public List<Toolkit> toolkits(Platform target) {
      descriptions.incrementAndGet();
      return super.toolkits(target);
    }
  }

  private GpuFind finderOf(ToolkitProvider... providers) {
    SdkProvider.install(FakeMachine.at(top), "/opt/sdk");
    return Finders.linux().sysroot(top).providers(providers).build();
  }

  @Test
  void aProviderIsAskedForDescriptionsOnlyWhenTheyAreWanted() {
    Naming other = new Naming("other", "other");
    GpuFind finder = finderOf(other, new Naming("sdk", "sdk"));

    assertTrue(finder.find(Query.toBuild("sdk")).install().isPresent());
    assertEquals(1, finder.catalog("sdk").toolkits().size());
    assertEquals(0, other.descriptions.get());
    assertEquals(2, finder.list().installs().size());
  }

  @Test
  void aProviderIsAskedOnceWhateverTheQueries() {
    Naming provider = new Naming("sdk", "sdk");
    GpuFind finder = finderOf(provider);

    for (int round = 0; round < 3; round++) {
      finder.find(Query.toBuild("sdk"));
      finder.list();
      finder.catalog("unknown");
    }
    assertEquals(1, provider.descriptions.get());
  }

  @Test
  void anUnknownIdIsHeldAgainstAll() {
    GpuFind finder = finderOf(new Naming("one", "one"), new Naming("two", "two"));

    UnknownNameException unknown =
        assertThrows(UnknownNameException.class, () -> finder.find(Query.toBuild("three")));
    assertEquals(Set.of("one", "two"), Set.copyOf(unknown.known()));
    assertEquals(List.of(), finder.catalog("three").toolkits());
    assertEquals(List.of(), finder.catalog("").toolkits());
  }

  @Test
  void aToolkitThatItsProviderDidNotNameIsStillFound() {
    assertTrue(
        finderOf(new Naming("sdk", "misspelt")).find(Query.toBuild("sdk")).install().isPresent());
  }

  @Test
  void aRepeatedIdIsReportedByAQueryAboutAnother() {
    GpuFind finder =
        finderOf(
            new Naming("twin", "twin"),
            new SdkProvider("twin", machine -> {}),
            new Naming("sdk", "sdk"));

    Finders.assertNames(
        finder.find(Query.toBuild("sdk")).problems(),
        Problem.PROVIDER_FAILED,
        "repeats the id twin");
  }
}
