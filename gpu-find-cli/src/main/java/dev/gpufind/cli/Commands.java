package dev.gpufind.cli;

import dev.gpufind.api.CacheUsage;
import dev.gpufind.api.Catalog;
import dev.gpufind.api.Component;
import dev.gpufind.api.Diagnosis;
import dev.gpufind.api.Install;
import dev.gpufind.api.Inventory;
import dev.gpufind.api.Outcome;
import dev.gpufind.api.Purpose;
import dev.gpufind.api.Query;
import dev.gpufind.api.UnknownNameException;
import dev.gpufind.core.GpuFind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Runs the command that the arguments name, and returns its exit status. */
final class Commands {
  static final List<String> NAMES =
      List.of("list", "find", "which", "doctor", "providers", "cache", "help");

  private static final List<String> REPORTS = List.of("text", "json");

  private final Arguments arguments;
  private final Map<String, String> variables;
  private final Setup setup;
  private final Output out;
  private final Output err;

  Commands(Arguments arguments, Map<String, String> variables, Output out, Output err) {
    this.arguments = arguments;
    this.variables = variables;
    this.out = out;
    this.err = err;
    setup = new Setup(arguments, variables, err);
  }

  int run() {
    int status = runCommand();
    if (!arguments.defined().isEmpty()) {
      err.write(Suggestions.ofMiscased(arguments.defined(), catalog()));
    }
    return status;
  }

  /** Returns the toolkits that the command is about. */
  private Catalog catalog() {
    boolean ofOne = arguments.command().equals("find") || arguments.command().equals("which");
    return ofOne && toolkits().length > 0
        ? setup.finder().catalog(toolkits()[0])
        : setup.finder().catalog();
  }

  private int runCommand() {
    try {
      return switch (arguments.has("help") ? "help" : arguments.command()) {
        case "list" -> list();
        case "find" -> find();
        case "which" -> which();
        case "doctor" -> doctor();
        case "providers" -> providers();
        case "cache" -> cache();
        case "help" -> print(Help.TEXT);
        case "version" -> print("gpu-find " + Help.version() + "\n");
        default -> throw new UnknownNameException("command", arguments.command(), NAMES);
      };
    } catch (UnknownNameException e) {
      throw Suggestions.ofMisplaced(e, arguments, setup.finder().catalog());
    } finally {
      setup.clearProgress();
    }
  }

  private int list() {
    boolean json = wantsJson();
    boolean filtered = arguments.has("for") || arguments.has("version") || arguments.has("require");
    Inventory inventory =
        filtered ? matching(setup.finder()) : setup.finder().list(arguments.scope(), toolkits());
    return print(
        json ? json().inventory(inventory) : text(out).inventory(inventory, List.of(toolkits())),
        Main.FOUND);
  }

  /** With no purpose given, an install is listed if it meets the query for either. */
  private Inventory matching(GpuFind finder) {
    List<String> toolkits = new ArrayList<>(List.of(toolkits()));
    if (toolkits.isEmpty()) {
      if (arguments.has("require")) {
        throw new IllegalArgumentException(
            "--require needs a toolkit, as in: gpu-find list cuda --require cublas");
      }
      for (Catalog.Description toolkit : finder.catalog().toolkits()) {
        toolkits.add(toolkit.id());
      }
    }
    List<Query> queries = new ArrayList<>();
    for (String toolkit : toolkits) {
      queries.add(listed(toolkit, Purpose.BUILD));
      if (!arguments.has("for")) {
        queries.add(listed(toolkit, Purpose.RUN));
      }
    }
    return queries.isEmpty() ? finder.list(arguments.scope()) : finder.findAll(queries);
  }

  private Query listed(String toolkit, Purpose byDefault) {
    Query query = arguments.query(toolkit, byDefault);
    return wantsJson() ? query : query.requiredOnly();
  }

  private int find() {
    String format = arguments.choice("format", Arguments.FORMATS);
    Query query = arguments.query(arguments.operands("TOOLKIT").get(0), Purpose.BUILD);
    Outcome outcome = setup.finder().find(format.equals("flags") ? query.requiredOnly() : query);
    Optional<Install> install = outcome.install();
    setup.clearProgress();
    if (REPORTS.contains(format)) {
      return print(
          format.equals("json") ? json().outcome(outcome) : text(out).outcome(outcome),
          status(outcome));
    }
    String answer =
        switch (format) {
          case "cmake" ->
              CMakeFormat.of(
                  outcome,
                  new String(new Text(false, false).remarks(outcome), StandardCharsets.UTF_8));
          case "properties" -> PropertiesFormat.of(outcome);
          case "sh" ->
              install.isEmpty()
                  ? ""
                  : ShellFormat.exports(install.get(), query.purpose(), setup.variables(), err);
          default -> install.isEmpty() ? "" : ShellFormat.flags(install.get(), err);
        };
    return printForProgram(answer, outcome);
  }

  private int which() {
    boolean json = wantsJson();
    if (arguments.operands().size() == 1) {
      // A lone component is the usual slip, and the complaint about it names its toolkit.
      Suggestions.requireToolkit(toolkits()[0], setup.finder().catalog());
    }
    List<String> words = arguments.operands("TOOLKIT", "COMPONENT");
    String component = words.get(1);
    Purpose purpose = Purpose.RUN;
    for (Catalog.Description toolkit : catalog().toolkits()) {
      Component.Kind kind = toolkit.components().getOrDefault(component, Component.Kind.LIBRARY);
      if (kind != Component.Kind.LIBRARY || component.endsWith("_static")) {
        purpose = Purpose.BUILD;
      }
    }
    Outcome outcome =
        setup
            .finder()
            .find(arguments.query(words.get(0), purpose).require(component).requiredOnly());
    if (json) {
      return print(json().outcome(outcome), status(outcome));
    }
    Optional<Install> install = outcome.install();
    return printForProgram(
        install.isEmpty() ? "" : install.get().component(component).path() + "\n", outcome);
  }

  private int doctor() {
    boolean json = wantsJson();
    arguments.refuse("for", "version", "require");
    Diagnosis diagnosis = setup.finder().doctor(arguments.scope(), toolkits());
    return print(
        json
            ? json().diagnosis(diagnosis)
            : new DiagnosisText(text(out)).of(diagnosis, List.of(toolkits())),
        diagnosis.isHealthy() ? Main.FOUND : Main.NOT_FOUND);
  }

  private int providers() {
    boolean json = wantsJson();
    arguments.operands(new String[0]);
    arguments.refuse("for", "version", "require", "root", "hint", "hints", "scan");
    Catalog catalog = setup.finder().catalog();
    return print(json ? json().catalog(catalog) : text(out).catalog(catalog), Main.FOUND);
  }

  private int cache() {
    boolean json = wantsJson();
    String action = arguments.operands("info|clear").get(0);
    arguments.refuse("for", "version", "require", "root", "hint", "hints", "scan");
    boolean clear = action.equals("clear");
    if (!clear && !action.equals("info")) {
      throw new UnknownNameException("cache command", action, List.of("info", "clear"));
    }
    Optional<CacheUsage> usage = clear ? setup.finder().clearCache() : setup.finder().cacheUsage();
    return print(json ? json().cache(usage) : text(out).cache(usage, clear), Main.FOUND);
  }

  private String[] toolkits() {
    String[] toolkits = arguments.operands().toArray(new String[0]);
    for (int i = 0; i < toolkits.length; i++) {
      toolkits[i] = toolkits[i].toLowerCase(Locale.ROOT);
    }
    return toolkits;
  }

  private boolean wantsJson() {
    String format = arguments.one("format").orElse("text").toLowerCase(Locale.ROOT);
    if (Arguments.FORMATS.contains(format) && !REPORTS.contains(format)) {
      throw new IllegalArgumentException(
          "only find has --format " + format + "; " + arguments.command() + " has text and json");
    }
    return arguments.choice("format", REPORTS).equals("json");
  }

  private Json json() {
    return new Json(arguments.has("explain"));
  }

  private Text text(Output to) {
    boolean allowed = variables.getOrDefault("NO_COLOR", "").isEmpty();
    return new Text(allowed && setup.takesEscapes(to), arguments.has("explain"));
  }

  private int print(String text) {
    out.write(text);
    return Main.FOUND;
  }

  private int print(byte[] text, int status) {
    setup.clearProgress();
    out.write(text);
    return status;
  }

  /** Standard output holds the answer and nothing else, so the reasons go to standard error. */
  private int printForProgram(String answer, Outcome outcome) {
    setup.clearProgress();
    if (outcome.install().isEmpty() || !outcome.problems().isEmpty() || arguments.has("explain")) {
      err.write(text(err).remarks(outcome));
    }
    out.writeExact(answer);
    return status(outcome);
  }

  private static int status(Outcome outcome) {
    if (outcome instanceof Outcome.NotFound absent) {
      return absent.conclusive() ? Main.NOT_FOUND : Main.COULD_NOT_TELL;
    }
    return Main.FOUND;
  }
}
