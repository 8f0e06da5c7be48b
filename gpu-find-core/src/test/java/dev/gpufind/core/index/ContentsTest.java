package dev.gpufind.core.index;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.gpufind.api.Platform;
import dev.gpufind.core.deadline.Deadline;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ContentsTest {
  @AutoClose private final FileSystem memory = Jimfs.newFileSystem(Configuration.unix());
  private final Disk disk = new Disk(memory);
  private final Deadline deadline = new Deadline(60_000_000_000L);

  private Index newIndex() {
    return new Index(new Listings(disk, false, false), Platform.parse("linux-x86_64"), null);
  }

  @Test
  void readsAreBounded() throws IOException {
    Files.write(memory.getPath("/large"), new byte[17 << 20]);
    Index index = newIndex();

    assertEquals(64 << 10, deadline.<Integer>run(scouting -> index.at("/large").text().length()));
    assertEquals(
        16 << 20,
        deadline.<Integer>run(scouting -> index.at("/large").bytes(Integer.MAX_VALUE).length));
  }

  @Test
  void threadsThatReadDifferentAmountsEachGetTheirs() throws IOException {
    Files.write(memory.getPath("/file"), new byte[100_000]);
    List<Index> indexes = IntStream.range(0, 300).mapToObj(i -> newIndex()).toList();
    List<Integer> amounts = List.of(1, 100_000, 50_000, 10);
    Phaser together = new Phaser(amounts.size());

    List<CompletableFuture<Long>> shortReads =
        amounts.stream()
            .map(
                amount ->
                    CompletableFuture.supplyAsync(
                        () -> countShortReads(indexes, amount, together),
                        task -> new Thread(task).start()))
            .toList();

    shortReads.forEach(count -> assertEquals(0, count.join()));
  }

  private long countShortReads(List<Index> indexes, int amount, Phaser together) {
    return deadline.run(
        scouting -> {
          long count = 0;
          for (int i = 0; !scouting && i < indexes.size(); i++) {
            together.arriveAndAwaitAdvance();
            count += indexes.get(i).at("/file").bytes(amount).length == amount ? 0 : 1;
          }
          return count;
        });
  }
}
