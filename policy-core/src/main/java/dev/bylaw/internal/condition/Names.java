package dev.bylaw.internal.condition;

import static dev.bylaw.internal.expr.Shape.ANY;
import static dev.bylaw.internal.expr.Shape.LIST;
import static dev.bylaw.internal.expr.Shape.SCALAR;

import dev.bylaw.Action;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.Lookup.Absence;
import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.Position;
import dev.bylaw.object.ObjectReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that conditions can read, and the code that reads each. */
public enum Names {
  STATEMENT,
  TOOL,
  /** Those of a definition that policies of both kinds may use. */
  EITHER;

  /** The values of {@code riskLevel}, in rising order. */
  public static final List<String> RISK_LEVELS =
      Arrays.stream(RiskLevel.values()).map(RiskLevel::toString).toList();

  /** Builds the reader of a name from the keys that follow its root. */
  private record Definition(
      Shape shape, boolean keyed, Spelling spelling, Function<List<String>, Reader> reader) {
    Definition spelt(Spelling other) {
      return new Definition(shape, keyed, other, reader);
    }
  }

  private static final Map<String, Definition> OF_STATEMENTS = statementNames();
  private static final Map<String, Definition> OF_TOOLS = toolNames();
  private static final Map<String, Definition> OF_EITHER = new TreeMap<>(OF_TOOLS);

  static {
    OF_EITHER.putAll(OF_STATEMENTS);
  }

  /** The names that are maps, whose keys a condition may compute. */
  private static final Set<String> MAPS = Set.of(Expr.Name.CLAIM, Expr.Name.ARGUMENTS, "metadata");

  /** Resolves a name, or throws IllegalArgumentException with a message for its author. */
  public Expr.Name resolve(List<String> written, Position position) {
    Expr.Name name = find(written, false, position);
    if (name == null) {
      throw new IllegalArgumentException(unknown(withoutAliases(written), definitions()));
    }
    return name;
  }

  /**
   * Resolves a name; null if there is none such.
   *
   * @param asMap whether a whole map, such as {@code arguments}, will do
   */
  public Expr.@Nullable Name find(List<String> written, boolean asMap, Position position) {
    List<String> steps = withoutAliases(written);
    for (int length = Math.min(3, steps.size()); length > 0; length--) {
      String root = String.join(".", steps.subList(0, length));
      Definition definition = definitions().get(root);
      List<String> keys = steps.subList(length, steps.size());
      if (root.equals(Expr.Name.FACTOR) && keys.equals(List.of("BEARER"))) {
        throw new IllegalArgumentException(
            "principal.factors.BEARER is always now, as a token is checked on each request;"
                + " for the time of the sign-in, read principal.attributes.auth_time");
      }
      boolean whole = root.equals(Expr.Name.RESOURCE) || (asMap && MAPS.contains(root));
      if (definition != null && (definition.keyed() != keys.isEmpty() || whole)) {
        return new Expr.Name(root.intern(), List.copyOf(keys), definition.shape(), position);
      }
    }
    return null;
  }

  /** Throws IllegalArgumentException unless a name from elsewhere can be read here too. */
  public void require(Expr.Name name) {
    if (!definitions().containsKey(name.root())) {
      throw new IllegalArgumentException(
          unknown(List.of(name.text().split("\\.", -1)), definitions()));
    }
  }

  /** Whether names start with this word, in policies of either kind. */
  public static boolean isRoot(String word) {
    return word.equals("context") || word.equals("tenant") || rootsOf(OF_EITHER).contains(word);
  }

  private Map<String, Definition> definitions() {
    return this == STATEMENT ? OF_STATEMENTS : this == TOOL ? OF_TOOLS : OF_EITHER;
  }

  static Reader readerOf(Expr.Name name) {
    return definitionOf(name).reader().apply(name.keys());
  }

  /** Whether a value is a request's text, which a server may read in several ways. */
  public static boolean mayBeRespelt(Expr node) {
    return node.sources().anyMatch(name -> spellingOf(name) != Spelling.ONE);
  }

  static Spelling spellingOf(Expr node) {
    return node instanceof Expr.Name name ? definitionOf(name).spelling() : Spelling.ONE;
  }

  private static Definition definitionOf(Expr.Name name) {
    return Objects.requireNonNull(OF_EITHER.get(name.root()));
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
    if (!roots.contains(root) && rootsOf(OF_EITHER).contains(root)) {
      String place = this == TOOL ? "a tool policy" : "a statement";
      return "%s cannot be read in %s; the names here start with: %s"
          .formatted(Messages.quote(name), place, String.join(", ", roots));
    }
    List<String> candidates = new ArrayList<>();
    definitions.forEach((known, definition) -> {
      int length = Math.min(steps.size(), known.split("\\.", -1).length);
      String keys = String.join(".", steps.subList(length, steps.size()));
      if (!roots.contains(root) || known.startsWith(root)) {
        candidates.add(definition.keyed() ? known + "." + (keys.isEmpty() ? "NAME" : keys) : known);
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
    names.put("tenantId", plain(SCALAR, state -> state.principal().tenantId()));
    names.put("principal.id", plain(SCALAR, state -> state.principal().id()));
    names.put("principal.roles", plain(LIST, state -> state.principal().roles()));
    names.put("principal.authorities", plain(LIST, state -> state.principal().authorities()));
    names.put("principal.authenticated", plain(ANY, state -> state.principal().authenticated()));
    names.put(
        "principal.fullyAuthenticated",
        plain(ANY, state -> state.principal().fullyAuthenticated()));
    putObject(names, Expr.Name.FACTOR, state -> state.principal().factors(), Absence.USUAL);
    putObject(names, Expr.Name.CLAIM, state -> state.principal().attributes(), Absence.USUAL);
    return names;
  }

  private static Map<String, Definition> statementNames() {
    Map<String, Definition> names = commonNames();
    names.put(
        "action",
        plain(SCALAR, state -> state.call() instanceof Action action ? action.name() : null));
    putObject(names, Expr.Name.RESOURCE, DecisionState::resource, Absence.OF_RESOURCE);
    Reader method = ofRequest(request -> request.method().toUpperCase(Locale.ROOT));
    names.put("request.method", plain(Shape.CASELESS, method).spelt(Spelling.METHOD));
    names.put("request.path", plain(SCALAR, Names::path).spelt(Spelling.PATH));
    names.put(
        "request.remoteIp", plain(SCALAR, ofRequest(Request::remoteIp)).spelt(Spelling.ADDRESS));
    names.put("request.path.var", converted(name -> state -> state.variable(name)));
    names.put("request.header", converted(RequestValues::header));
    names.put("request.query", converted(RequestValues::query));
    names.put("request.cookie", converted(RequestValues::cookie));
    names.put("request.attributes", keyed(ANY, Names::attribute));
    names.put("request.appId", plain(SCALAR, RequestValues.header("CoSec-App-Id")));
    names.put("request.spaceId", plain(SCALAR, RequestValues.header("CoSec-Space-Id")));
    names.put("request.deviceId", plain(SCALAR, RequestValues.header("CoSec-Device-Id")));
    for (String name : List.of("origin", "referer")) {
      names.put("request." + name, plain(SCALAR, RequestValues.header(name)));
      // Made on use, since an operand looks its name up in the table that is being filled here.
      names.put(
          "request." + name + ".host",
          new Definition(Shape.CASELESS, false, Spelling.ONE, keys -> hostOfHeader(name)));
    }
    return names;
  }

  private static Map<String, Definition> toolNames() {
    Map<String, Definition> names = commonNames();
    names.put("agentId", plain(SCALAR, state -> toolCall(state).agentId()));
    names.put("toolName", plain(Shape.CASELESS, state -> state.tool().name()));
    names.put("sender.channelId", plain(SCALAR, state -> toolCall(state).sender().channelId()));
    names.put("sender.senderId", plain(SCALAR, state -> toolCall(state).sender().senderId()));
    names.put(Expr.Name.CONVERSATION, plain(SCALAR, state -> toolCall(state).conversationId()));
    names.put(Expr.Name.HISTORY, plain(LIST, History::calls));
    names.put("command", plain(SCALAR, state -> state.tool().command()));
    names.put("riskLevel", plain(Shape.RISK_LEVEL, Names::risk));
    putObject(
        names, Expr.Name.ARGUMENTS, state -> toolCall(state).arguments(), Absence.OF_ARGUMENTS);
    putObject(names, "metadata", state -> toolCall(state).metadata(), Absence.USUAL);
    return names;
  }

  private static Definition plain(Shape shape, Reader reader) {
    return new Definition(shape, false, Spelling.ONE, keys -> reader);
  }

  private static Definition keyed(Shape shape, Function<List<String>, Reader> reader) {
    return new Definition(shape, true, Spelling.ONE, reader);
  }

  private static Definition converted(Function<String, Reader> reader) {
    return keyed(SCALAR, keys -> reader.apply(String.join(".", keys))).spelt(Spelling.CONVERTED);
  }

  private static void putObject(
      Map<String, Definition> names, String root, Reader object, Absence absence) {
    names.put(root, keyed(ANY, keys -> new Lookup(root, object, keys, absence)));
  }

  private static ToolCall toolCall(DecisionState state) {
    return (ToolCall) state.call();
  }

  private static @Nullable Object risk(DecisionState state) {
    RiskLevel risk = state.tool().risk();

    return risk == null ? null : risk.toString();
  }

  private static @Nullable Object path(DecisionState state) {
    String path = state.path();
    if (path == null && state.request() != null) {
      state.undecided("the request's path is ambiguous");
      return Unknown.UNDECIDED;
    }
    return path == null ? null : CanonicalPath.decoded(path);
  }

  private static Reader attribute(List<String> keys) {
    Reader attribute = ofRequest(request -> ObjectReader.plain(request.attribute(keys.get(0))));
    return new Lookup(
        "request.attributes." + keys.get(0),
        attribute,
        keys.subList(1, keys.size()),
        Absence.USUAL);
  }

  private static Reader ofRequest(Function<Request, @Nullable Object> reader) {
    return state -> {
      Request request = state.request();
      return request == null ? null : reader.apply(request);
    };
  }

  private static Reader hostOfHeader(String name) {
    Expr node = new Expr.Name("request." + name, List.of(), SCALAR, Expr.NOWHERE);
    Operand header = new Operand(node, RequestValues.header(name));
    Reader host = Locators.host(header);
    return state -> header.value(state) == null ? null : host.value(state);
  }
}
