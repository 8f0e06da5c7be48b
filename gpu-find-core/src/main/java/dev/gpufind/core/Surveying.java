package dev.gpufind.core;

import dev.gpufind.api.Inventory;
import dev.gpufind.api.Query;
import dev.gpufind.api.Scope;
import dev.gpufind.core.choice.Census;
import dev.gpufind.core.choice.Wish;
import dev.gpufind.core.machine.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@link GpuFind#list} and {@link GpuFind#findAll}. */
final class Surveying extends Inquiry<Inventory> {
  private final @Nullable Query filter;

  Surveying(World world, Scope scope, List<String> toolkits) {
    super(world, scope, toolkits);
    filter = null;
  }

  Surveying(World world, Query query) {
    super(world, query.scope(), List.of(query.toolkit()));
    filter = query;
  }

  @Override
  void search(Share share) {
    Wish wish = share.wish(filter != null ? filter : toList(share.id()));
    share.installs.addAll(Census.take(wish, share.trail, share.notes, filter != null));
  }

  @Override
  void readAhead(Target linux) {
    linux.loader().configuredFolders();
  }

  @Override
  Inventory answer(Attempt attempt) {
    return new Inventory(attempt.installs, attempt.problems(), attempt.notes.trace());
  }
}
