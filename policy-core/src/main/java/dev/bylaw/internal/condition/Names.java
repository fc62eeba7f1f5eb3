package dev.bylaw.internal.condition;

import static dev.bylaw.internal.condition.Operand.Shape.ANY;
import static dev.bylaw.internal.condition.Operand.Shape.LIST;
import static dev.bylaw.internal.condition.Operand.Shape.SCALAR;

import dev.bylaw.Action;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.Lookup.Absence;
import dev.bylaw.internal.condition.Operand.Shape;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.object.ObjectReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that conditions can read, resolved at load to the code that reads them. */
public enum Names {
  STATEMENT,
  TOOL;

  /** Builds the reader of a name from the keys that follow its fixed part. */
  private record Definition(
      Shape shape,
      boolean keyed,
      boolean detail,
      Spelling spelling,
      Function<List<String>, Operand> reader) {
    Definition spelt(Spelling other) {
      return new Definition(shape, keyed, detail, other, reader);
    }
  }

  private static final Map<String, Definition> OF_STATEMENTS = statementNames();
  private static final Map<String, Definition> OF_TOOLS = toolNames();

  /**
   * A resolved name. Two are equal if they are spelt alike.
   *
   * @param detail whether a survey, which knows only the kind of call, cannot know it
   */
  record Name(String text, Shape shape, boolean detail, Spelling spelling, Operand reader)
      implements Operand {
    @Override
    public @Nullable Object value(DecisionState state) {
      if (detail && state.mode() == DecisionState.Mode.SURVEY) {
        return Unknown.UNDECIDED;
      }
      String supposed = state.supposed(this);
      Object value = supposed != null ? supposed : reader.value(state);
      if (value instanceof String read) {
        state.spendOnReading(read);
      }
      return value;
    }

    @Override
    public List<Name> sources() {
      return List.of(this);
    }

    boolean isClaim() {
      return text.startsWith("principal.attributes.");
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name name && text.equals(name.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Resolves a name, or throws IllegalArgumentException with a message for its author. */
  public Operand resolve(List<String> written) {
    List<String> steps = withoutAliases(written);
    Map<String, Definition> definitions = this == TOOL ? OF_TOOLS : OF_STATEMENTS;
    for (int length = Math.min(3, steps.size()); length > 0; length--) {
      Definition definition = definitions.get(String.join(".", steps.subList(0, length)));
      List<String> keys = steps.subList(length, steps.size());
      boolean wholeResource = steps.equals(List.of("resource"));
      if (definition != null && (definition.keyed() != keys.isEmpty() || wholeResource)) {
        return new Name(
            String.join(".", steps),
            definition.shape(),
            definition.detail(),
            definition.spelling(),
            definition.reader().apply(keys));
      }
    }
    throw new IllegalArgumentException(unknown(steps, definitions));
  }

  private static List<String> withoutAliases(List<String> written) {
    boolean prefixed =
        written.size() > 1
            && written.get(0).equals("context")
            && Set.of("principal", "tenant", "tenantId").contains(written.get(1));
    List<String> steps = prefixed ? written.subList(1, written.size()) : written;
    return steps.equals(List.of("tenant", "tenantId")) ? List.of("tenantId") : steps;
  }

  private String unknown(List<String> steps, Map<String, Definition> definitions) {
    String name = String.join(".", steps);
    if (definitions.containsKey(name)) {
      return Messages.quote(name) + " needs a key, as in " + name + ".name";
    }
    String root = steps.get(0);
    Set<String> roots = rootsOf(definitions);
    if (!roots.contains(root) && rootsOf(this == TOOL ? OF_STATEMENTS : OF_TOOLS).contains(root)) {
      return Messages.quote(name)
          + " cannot be read in "
          + (this == TOOL ? "a tool policy" : "a statement")
          + "; the names here start with: "
          + String.join(", ", roots);
    }
    List<String> candidates = new ArrayList<>();
    definitions.forEach(
        (known, definition) -> {
          int length = Math.min(steps.size(), known.split("\\.", -1).length);
          String keys = String.join(".", steps.subList(length, steps.size()));
          if (!roots.contains(root) || known.startsWith(root)) {
            candidates.add(
                definition.keyed() ? known + "." + (keys.isEmpty() ? "NAME" : keys) : known);
          }
        });
    if (steps.size() == 1 && Messages.closest(name, candidates) == null) {
      return "unknown name "
          + Messages.quote(name)
          + "; text needs 'quotes', and a key with a dash ['brackets']";
    }
    return Messages.unknown("name", name, candidates);
  }

  private static Set<String> rootsOf(Map<String, Definition> definitions) {
    return definitions.keySet().stream()
        .map(name -> name.split("\\.", -1)[0])
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Map<String, Definition> commonNames() {
    Map<String, Definition> names = new TreeMap<>();
    names.put("tenantId", known(SCALAR, state -> state.principal().tenantId()));
    names.put("principal.id", known(SCALAR, state -> state.principal().id()));
    names.put("principal.roles", known(LIST, state -> state.principal().roles()));
    names.put("principal.authorities", known(LIST, state -> state.principal().authorities()));
    names.put("principal.authenticated", known(ANY, state -> state.principal().authenticated()));
    names.put(
        "principal.attributes",
        new Definition(
            ANY,
            true,
            false,
            Spelling.ONE,
            lookup(
                "principal.attributes", state -> state.principal().attributes(), Absence.USUAL)));
    return names;
  }

  private static Map<String, Definition> statementNames() {
    Map<String, Definition> names = commonNames();
    names.put(
        "action",
        known(SCALAR, state -> state.call() instanceof Action action ? action.name() : null));
    names.put(
        "resource",
        keyed(
            ANY,
            lookup(
                "resource",
                state ->
                    state.call() instanceof Action action
                        ? ObjectReader.plain(action.resource())
                        : null,
                Absence.OF_RESOURCE)));
    names.put("request.method", known(Shape.CASELESS, Names::method).spelt(Spelling.METHOD));
    names.put("request.path", detail(SCALAR, Names::path).spelt(Spelling.PATH));
    names.put(
        "request.remoteIp", detail(SCALAR, ofRequest(Request::remoteIp)).spelt(Spelling.ADDRESS));
    names.put("request.path.var", converted(name -> state -> state.variable(name)));
    names.put("request.header", converted(RequestValues::header));
    names.put("request.query", converted(RequestValues::query));
    names.put("request.cookie", converted(RequestValues::cookie));
    names.put("request.attributes", keyed(ANY, Names::attribute));
    names.put("request.appId", detail(SCALAR, RequestValues.header("CoSec-App-Id")));
    names.put("request.spaceId", detail(SCALAR, RequestValues.header("CoSec-Space-Id")));
    names.put("request.deviceId", detail(SCALAR, RequestValues.header("CoSec-Device-Id")));
    for (String name : List.of("origin", "referer")) {
      names.put("request." + name, detail(SCALAR, RequestValues.header(name)));
      names.put("request." + name + ".host", detail(Shape.CASELESS, hostOfHeader(name)));
    }
    return names;
  }

  private static Map<String, Definition> toolNames() {
    Map<String, Definition> names = commonNames();
    names.put("agentId", known(SCALAR, state -> toolCall(state).agentId()));
    names.put("toolName", known(Shape.CASELESS, state -> state.tool().name()));
    names.put("sender.channelId", known(SCALAR, state -> toolCall(state).sender().channelId()));
    names.put("sender.senderId", known(SCALAR, state -> toolCall(state).sender().senderId()));
    names.put("command", detail(SCALAR, state -> state.tool().command()));
    names.put("riskLevel", known(Shape.RISK_LEVEL, Names::risk));
    names.put(
        "arguments",
        keyed(
            ANY, lookup("arguments", state -> toolCall(state).arguments(), Absence.OF_ARGUMENTS)));
    names.put(
        "metadata",
        keyed(ANY, lookup("metadata", state -> toolCall(state).metadata(), Absence.USUAL)));
    return names;
  }

  private static Definition known(Shape shape, Operand reader) {
    return new Definition(shape, false, false, Spelling.ONE, keys -> reader);
  }

  private static Definition detail(Shape shape, Operand reader) {
    return new Definition(shape, false, true, Spelling.ONE, keys -> reader);
  }

  private static Definition keyed(Shape shape, Function<List<String>, Operand> reader) {
    return new Definition(shape, true, true, Spelling.ONE, reader);
  }

  private static Definition converted(Function<String, Operand> reader) {
    return keyed(SCALAR, keys -> reader.apply(String.join(".", keys))).spelt(Spelling.CONVERTED);
  }

  private static Function<List<String>, Operand> lookup(
      String root, Operand reader, Absence absence) {
    return keys -> new Lookup(root + "." + String.join(".", keys), reader, keys, absence);
  }

  private static ToolCall toolCall(DecisionState state) {
    return (ToolCall) state.call();
  }

  /** A survey knows only the least risk, which settles nothing unless it is the highest. */
  private static @Nullable Object risk(DecisionState state) {
    RiskLevel risk = state.tool().risk();
    if (state.mode() == DecisionState.Mode.SURVEY && risk != RiskLevel.CRITICAL) {
      return Unknown.UNDECIDED;
    }
    return risk == null ? null : risk.toString();
  }

  /** A survey of a named action does not know which request it will be part of. */
  private static @Nullable Object method(DecisionState state) {
    if (state.mode() == DecisionState.Mode.SURVEY && state.call() instanceof Action) {
      return Unknown.UNDECIDED;
    }
    Request request = state.request();
    return request == null ? null : request.method().toUpperCase(Locale.ROOT);
  }

  private static @Nullable Object path(DecisionState state) {
    String path = state.path();
    if (path == null && state.request() != null) {
      state.undecided("the request's path is ambiguous");
      return Unknown.UNDECIDED;
    }
    return path == null ? null : CanonicalPath.decoded(path);
  }

  private static Operand attribute(List<String> keys) {
    Operand attribute = ofRequest(request -> ObjectReader.plain(request.attribute(keys.get(0))));
    return lookup("request.attributes." + keys.get(0), attribute, Absence.USUAL)
        .apply(keys.subList(1, keys.size()));
  }

  private static Operand ofRequest(Function<Request, @Nullable Object> reader) {
    return state -> {
      Request request = state.request();
      return request == null ? null : reader.apply(request);
    };
  }

  private static Operand hostOfHeader(String name) {
    Operand header =
        new Name("request." + name, SCALAR, true, Spelling.ONE, RequestValues.header(name));
    Operand host = Locators.host(header);
    return state -> header.value(state) == null ? null : host.value(state);
  }
}
