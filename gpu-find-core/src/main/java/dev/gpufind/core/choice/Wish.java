package dev.gpufind.core.choice;

import dev.gpufind.api.Component;
import dev.gpufind.api.Purpose;
import dev.gpufind.api.Query;
import dev.gpufind.api.UnknownNameException;
import dev.gpufind.core.layout.Plan;
import dev.gpufind.core.machine.Target;
import dev.gpufind.spi.Part;
import dev.gpufind.spi.Toolkit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query, joined with the toolkit that it names.
 *
 * @param parts the toolkit's components by name
 * @param required what the purpose needs, then what the caller asked for
 * @param isNamed whether the caller named this toolkit
 */
public record Wish(
    Query query,
    Plan plan,
    Target target,
    Map<String, Part> parts,
    List<String> required,
    boolean isNamed) {

  /**
   * Joins them.
   *
   * @throws UnknownNameException if the query requires a component that the toolkit cannot have
   */
  public static Wish of(Query query, Plan plan, Target target, boolean isNamed) {
    Toolkit toolkit = plan.toolkit();
    Set<String> required = new LinkedHashSet<>();
    if (query.purpose() == Purpose.BUILD && !toolkit.headers().isEmpty()) {
      required.add(Component.HEADERS);
    }
    required.add(toolkit.runtime().name());
    required.addAll(query.required());
    Wish wish = new Wish(query, plan, target, plan.parts(), new ArrayList<>(required), isNamed);
    for (String name : query.required()) {
      if (wish.partFor(name) == null) {
        throw new UnknownNameException(toolkit.id() + " component", name, plan.parts().keySet());
      }
    }
    return wish;
  }

  Toolkit toolkit() {
    return plan.toolkit();
  }

  /** Returns the parts that the answer is to have, in the toolkit's order. */
  List<Part> wantedParts() {
    if (query.withOptional()) {
      return new ArrayList<>(parts.values());
    }
    List<Part> wanted = new ArrayList<>();
    for (Part part : parts.values()) {
      if (required.contains(part.name())) {
        wanted.add(part);
      }
    }
    return wanted;
  }

  /** Returns a wish for only what a purpose needs. */
  Wish plain(Purpose purpose) {
    return of(Query.of(query.toolkit(), purpose).requiredOnly(), plan, target, isNamed);
  }

  @Nullable Part partFor(String name) {
    Part part = parts.get(name);
    return part != null ? part : parts.get(name.substring(0, name.indexOf(':') + 1));
  }
}
