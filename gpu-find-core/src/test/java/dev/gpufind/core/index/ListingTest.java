package dev.gpufind.core.index;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListingTest {
  private final Random random = new Random(1);

  private String name() {
    return random
        .ints(1 + random.nextInt(8), 0, 4)
        .mapToObj(i -> "abA.".substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  void lookUpsAgreeWithAPlainSearch() {
    for (int round = 0; round < 400; round++) {
      boolean anyCase = random.nextBoolean();
      List<String> names =
          Stream.generate(this::name).limit(random.nextInt(200)).distinct().toList();
      Listing listing = new Listing(names.toArray(String[]::new), anyCase);
      for (int i = 0; i < 20; i++) {
        String text = name();
        Set<String> begun =
            names.stream()
                .filter(name -> name.regionMatches(anyCase, 0, text, 0, text.length()))
                .collect(Collectors.toSet());
        String spelling =
            names.contains(text)
                ? text
                : begun.stream()
                    .filter(name -> name.length() == text.length())
                    .sorted()
                    .findFirst()
                    .orElse(null);

        List<String> found = listing.startingWith(new Listing.Prefix(text, anyCase));
        assertEquals(begun, found == null ? Set.of() : Set.copyOf(found));
        assertEquals(spelling, listing.find(text));
      }
    }
  }
}
