package dev.gpufind.core.scan;

import dev.gpufind.api.Problem;
import dev.gpufind.core.deadline.Shift;
import dev.gpufind.core.index.Index;
import dev.gpufind.core.index.Node;
import dev.gpufind.core.machine.Faults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The scans of one query. Each tree is walked once, whichever toolkits and threads ask for it. */
public final class Scans {
  private static final int MAX_UNREADABLE_NAMED = 20;

  private final Markers markers;
  private final @Nullable ScanStore store;
  private final @Nullable LongConsumer progress;
  private final String timeout;
  private final Map<Path, Walk> walks = new ConcurrentHashMap<>();
  private final Set<Path> stored = ConcurrentHashMap.newKeySet();

  public Scans(
      Markers markers, @Nullable ScanStore store, @Nullable LongConsumer progress, String timeout) {
    this.markers = markers;
    this.store = store;
    this.progress = progress;
    this.timeout = timeout;
  }

  /** Returns the folders below a real folder that may hold some toolkit, sorted by path. */
  public List<Node> hits(Index index, Node top, List<Problem> problems) {
    Shift shift = Shift.current();
    Path path = top.host();
    Walk walk = walks.get(path);
    // A sysroot moves the forbidden folders, and with them what a listing is reduced to.
    String key = path + "\0" + index.at("/").host() + "\0" + markers.fingerprint();
    if (walk == null) {
      Set<Path> forbidden = new HashSet<>();
      for (String name : List.of("/proc", "/sys", "/dev")) {
        forbidden.add(index.at(name).host());
      }
      StoredFolder earlier = store == null ? null : store.load(key);
      walks.putIfAbsent(
          path, new Walk(index.disk(), markers, top, forbidden, earlier, store != null));
      walk = Objects.requireNonNull(walks.get(path));
    }
    shift.shareForLead(walk);
    if (shift.isScouting()) {
      return List.of();
    }
    Walk.Result result = await(walk, shift);
    if (store != null && result.hasNews() && !stored.contains(path)) {
      store.save(key, walk.top);
      // Only now, so that the lead after one that got stuck here learns that the cache is silent.
      stored.add(path);
    }
    if (store != null && store.isSilent()) {
      problems.add(Faults.timeout(store.folder() + " (the cache)", timeout));
    }
    report(result, path, problems);
    List<Node> folders = new ArrayList<>();
    for (String hit : result.hits()) {
      shift.progress();
      folders.add(top.resolve(hit));
    }
    return folders;
  }

  private Walk.Result await(Walk walk, Shift shift) {
    Walk.Result result;
    while ((result = walk.poll()) == null) {
      shift.progress();
      if (progress != null) {
        progress.accept(walk.foldersRead());
      }
    }
    return result;
  }

  private void report(Walk.Result result, Path top, List<Problem> problems) {
    for (String path : result.silent()) {
      problems.add(Faults.timeout(path + " (--scan)", timeout));
    }
    int named = 0;
    for (Map.Entry<String, String> folder : result.unreadable().entrySet()) {
      if (named++ == MAX_UNREADABLE_NAMED) {
        int more = result.unreadable().size() - MAX_UNREADABLE_NAMED;
        problems.add(Faults.unreadable(more + " more below " + top, folder.getValue()));
        break;
      }
      problems.add(Faults.unreadable(folder.getKey(), folder.getValue()));
    }
  }
}
