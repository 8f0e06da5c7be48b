package dev.gpufind.spi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  private final Random random = new Random(1);

  private String text(int length) {
    return random
        .ints(length, 'a', 'd')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  @Test
  void agreesWithAPlainSearch() {
    for (int round = 0; round < 5000; round++) {
      String data = text(random.nextInt(60));
      String wanted = text(1 + random.nextInt(5));
      int from = random.nextInt(10);

      assertEquals(
          data.indexOf(wanted, from),
          ByteSearch.indexOf(data.getBytes(StandardCharsets.UTF_8), wanted, from),
          wanted + " in " + data);
    }
  }
}
