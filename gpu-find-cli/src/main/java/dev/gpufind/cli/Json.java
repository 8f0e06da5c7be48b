package dev.gpufind.cli;

import com.grack.nanojson.JsonAppendableWriter;
import com.grack.nanojson.JsonWriter;
import dev.gpufind.api.CacheUsage;
import dev.gpufind.api.Catalog;
import dev.gpufind.api.Component;
import dev.gpufind.api.Device;
import dev.gpufind.api.Diagnosis;
import dev.gpufind.api.Install;
import dev.gpufind.api.Inventory;
import dev.gpufind.api.Load;
import dev.gpufind.api.Outcome;
import dev.gpufind.api.Problem;
import dev.gpufind.api.Step;
import dev.gpufind.api.Version;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes one answer as a JSON document. */
final class Json {
  private static final int SCHEMA = 1;

  // A stream takes half the time of a StringBuilder before the JIT has helped.
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonAppendableWriter json = JsonWriter.on(bytes).object().value("schema", SCHEMA);
  private final boolean explain;

  Json(boolean explain) {
    this.explain = explain;
  }

  byte[] outcome(Outcome outcome) {
    if (outcome instanceof Outcome.NotFound absent) {
      json.nul("install");
      text("summary", absent.summary());
      text("advice", absent.advice());
      json.value("conclusive", absent.conclusive());
    } else {
      json.object("install");
      install(outcome.orElseThrow());
    }
    return finish(outcome.problems(), outcome.trace());
  }

  byte[] inventory(Inventory inventory) {
    installs("installs", inventory.installs());
    return finish(inventory.problems(), inventory.trace());
  }

  byte[] diagnosis(Diagnosis diagnosis) {
    json.array("devices");
    for (Device device : diagnosis.devices()) {
      json.object();
      text("vendor", device.vendor());
      text("name", device.name());
      optional("address", device.address());
      optional("architecture", device.architecture());
      optional("driver", device.driver());
      optional("driverVersion", device.driverVersion());
      json.value("accessible", (Object) device.accessible().orElse(null)).end();
    }
    json.end();
    installs("installs", diagnosis.installs());
    installs("chosen", diagnosis.chosen());
    json.array("loads");
    for (Load load : diagnosis.loads()) {
      json.object();
      text("toolkit", load.toolkit());
      text("component", load.component());
      text("name", load.name());
      optional("file", load.file());
      text("via", load.via());
      json.end();
    }
    json.end();
    return finish(diagnosis.problems(), diagnosis.trace());
  }

  byte[] catalog(Catalog catalog) {
    json.array("toolkits");
    for (Catalog.Description toolkit : catalog.toolkits()) {
      json.object();
      text("id", toolkit.id());
      text("title", toolkit.title());
      text("provider", toolkit.provider());
      strings("components", toolkit.components().keySet());
      strings("variables", toolkit.variables());
      strings("options", toolkit.options());
      json.end();
    }
    json.end();
    return finish(catalog.problems(), List.of());
  }

  byte[] cache(Optional<CacheUsage> usage) {
    if (usage.isEmpty()) {
      json.nul("cache");
    } else {
      json.object("cache");
      text("folder", usage.get().folder());
      json.value("files", usage.get().files()).value("bytes", usage.get().bytes()).end();
    }
    return finish(List.of(), List.of());
  }

  private void installs(String key, List<Install> installs) {
    json.array(key);
    for (Install install : installs) {
      json.object();
      install(install);
    }
    json.end();
  }

  /** Fills and ends the object that has just been begun. */
  private void install(Install install) {
    text("toolkit", install.toolkit());
    text("root", install.root());
    version(install.version());
    text("origin", install.origin());
    strings("usableFor", install.usableFor());
    strings("includeDirs", install.includeDirs());
    strings("libraryDirs", install.libraryDirs());
    strings("loadOrder", install.loadOrder());
    json.object("components");
    for (Component component : install.components().values()) {
      json.object(whole(component.name()));
      text("path", component.path());
      text("kind", component.kind());
      version(component.version());
      if (component.header().isPresent()) {
        optional("header", component.header());
      }
      if (!component.details().isEmpty()) {
        json.object("details");
        for (Map.Entry<String, String> detail : component.details().entrySet()) {
          text(whole(detail.getKey()), detail.getValue());
        }
        json.end();
      }
      json.end();
    }
    json.end().end();
  }

  private void version(Optional<Version> version) {
    optional("version", version);
    if (version.isPresent()) {
      text("versionSource", version.get().source());
    }
  }

  private void text(String key, Object value) {
    json.value(key, whole(value.toString()));
  }

  private void optional(String key, Optional<?> value) {
    if (value.isPresent()) {
      text(key, value.get());
    } else {
      json.nul(key);
    }
  }

  private void strings(String key, Collection<?> values) {
    json.array(key);
    for (Object value : values) {
      json.value(whole(value.toString()));
    }
    json.end();
  }

  private byte[] finish(List<Problem> problems, List<Step> trace) {
    json.array("problems");
    for (Problem problem : problems) {
      json.object();
      text("code", problem.code());
      text("severity", problem.severity());
      text("message", problem.message());
      text("remedy", problem.remedy());
      json.end();
    }
    json.end();
    if (explain) {
      json.array("trace");
      for (Step step : trace) {
        json.object();
        text("toolkit", step.toolkit());
        text("origin", step.origin());
        text("place", step.place());
        text("verdict", step.verdict());
        json.end();
      }
      json.end();
    }
    json.end().done();
    bytes.write('\n');
    // DEL is the one control character that nanojson leaves bare.
    return bytes
        .toString(StandardCharsets.ISO_8859_1)
        .replace("\177", "\\u007f")
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Replaces half a surrogate pair, which nanojson cannot write to a stream. */
  private static String whole(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }
}
