package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.Planner;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.path.PathSlips;
import dev.bylaw.internal.path.UrlPattern;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ActionPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads an action, in any of its forms, into a flat list of targets. */
final class ActionReader {
  static final Map<String, List<String>> TYPES =
      Map.of(
          "path",
          List.of("pattern", "method", "options"),
          "all",
          List.of("method"),
          "composite",
          List.of());

  private static final Pattern NAME = Pattern.compile("[^/\\s,#{}\\p{Z}\\p{C}]+");

  private static final Pattern REGEX_SYNTAX = Pattern.compile("[|;\\\\]|^\\^|\\$$|:\\.[*+]");

  private record Key(
      int methods, String pattern, String written, PathOptions options, boolean broad) {}

  private final ConditionReader conditions;

  private final Problems problems;

  // Tenants and statements repeat the same few actions, which are therefore shared.
  private final Map<Key, Target> requests = new HashMap<>();
  private final Map<Target, Target> names = new HashMap<>();
  private final Map<Integer, Set<String>> methodNames = new HashMap<>();

  ActionReader(ConditionReader conditions, Problems problems) {
    this.conditions = conditions;

    this.problems = problems;
  }

  List<Target> read(Node node, boolean broad) {
    if (node instanceof Node.Scalar) {
      return List.of(node.checked(() -> shorthand(node, broad)));
    }
    if (node instanceof Node.Sequence list) {
      if (list.values().isEmpty()) {
        throw node.error("the list of actions is empty; add one");
      }
      return problems.each(list.values(), item -> read(item, broad)).stream()
          .flatMap(List::stream)
          .toList();
    }
    Node.Entry entry = Fields.soleEntry(node, "action");
    String type = Fields.camelCase(entry.key());
    return switch (type) {
      case "composite" -> read(entry.value(), broad);
      case "path" -> path(entry.value(), broad);
      case "all" -> List.of(all(entry.value(), broad));
      default -> List.of(custom(type, entry, broad));
    };
  }

  private Target shorthand(Node node, boolean broad) {
    String text = node.word().strip();
    String written = node.writtenText().strip();
    int slash = text.indexOf('/');
    if (slash == 0 || (slash > 0 && Character.isWhitespace(text.charAt(slash - 1)))) {
      int methods = slash == 0 ? HttpMethods.ANY : HttpMethods.parse(text.substring(0, slash));

      String path =
          slash > 0 && written.regionMatches(0, text, 0, slash)
              ? written.substring(slash)
              : written;
      return http(node, new Key(methods, text.substring(slash), path, PathOptions.DEFAULT, broad));
    }
    if (text.equals("*")) {
      return Target.Unindexed.any(broad);
    }
    String quoted = Messages.quote(written);
    if (slash > 0) {
      throw node.error(
          quoted + " is neither a path, which starts with /, nor a name, which has no /");
    }
    if (HttpMethods.isStandard(text.split("[,\\s]", 2)[0])) {
      throw node.error(
          quoted + " is an HTTP method without a path, which starts with /, as in 'DELETE /**'");
    }
    if (!NAME.matcher(text).matches()) {
      throw node.error(
          quoted
              + " is no action's name, which has no space, comma or #{...}; list several as [a, b]");
    }
    if (REGEX_SYNTAX.matcher(text).find()) {
      problems.slip(
          Problems.Slip.MATCHES_NOTHING,
          node.position(),
          quoted + " is one name, in which only * is special; list several as [a, b]");
    }
    return names.computeIfAbsent(
        new Target.Named(
            new ActionPattern(ActionPattern.Kind.NAMED, Set.of(), text, false, written), broad),
        Function.identity());
  }

  private List<Target> path(Node node, boolean broad) {
    Fields fields = new Fields(node, "a 'path' action", keysOf("path"), problems);
    int methods = methods(fields);
    PathOptions options =
        fields.optional("options", value -> PathOptions.read(value, problems), PathOptions.DEFAULT);
    fields.require("pattern");
    Function<Node, Key> key = it -> new Key(methods, it.word(), it.writtenText(), options, broad);
    return fields.list("pattern", value -> value.checked(() -> http(value, key.apply(value))));
  }

  private Target all(Node node, boolean broad) {
    int methods = methods(new Fields(node, "an 'all' action", keysOf("all"), problems));
    return methods == HttpMethods.ANY
        ? Target.Unindexed.any(broad)
        : http(node, new Key(methods, "/**", "/**", PathOptions.DEFAULT, broad));
  }

  private static List<String> keysOf(String type) {
    return TYPES.getOrDefault(type, List.of());
  }

  private static int methods(Fields fields) {
    return fields
        .list("method", node -> node.checked(() -> HttpMethods.parse(node.word())))
        .stream()
        .reduce((a, b) -> a | b)
        .orElse(HttpMethods.ANY);
  }

  private Target custom(String type, Node.Entry entry, boolean broad) {
    if (!conditions.customActionTypes().contains(type)) {
      Set<String> known = new TreeSet<>(TYPES.keySet());
      known.addAll(conditions.customActionTypes());
      throw new InvalidInput(entry.position(), Messages.unknown("action type", entry.key(), known));
    }
    return new Target.Unindexed(
        new ActionPattern(ActionPattern.Kind.CUSTOM, Set.of(), type, false),
        conditions.customAction(type, entry.value()),
        broad);
  }

  private Target http(Node node, Key key) {
    Target known = requests.get(key);
    if (known != null) {
      return known;
    }
    checkSpelling(node, key);
    conditions.allowance().pattern(key.pattern());
    UrlPattern pattern = new UrlPattern(key.pattern(), key.options());
    List<Operand> holes = pattern.holes().stream().map(name -> hole(name, node)).toList();
    Set<String> methods = methodNames.computeIfAbsent(key.methods(), HttpMethods::namesOf);
    ActionPattern.Kind http = ActionPattern.Kind.HTTP;
    var written =
        new ActionPattern(http, methods, key.pattern(), pattern.ignoresCase(), key.written());
    boolean trusted = !conditions.allowance().isTenants();
    Target target =
        new Target.Http(written, key.methods(), pattern, List.copyOf(holes), key.broad(), trusted);
    requests.put(key, target);
    return target;
  }

  private void checkSpelling(Node node, Key key) {
    String pattern = key.pattern();
    String quoted = Messages.quote(key.written());
    problems.warnOfDecomposedText(node.position(), key.written());
    if (!pattern.startsWith("/")) {
      throw node.error("the pattern " + quoted + " must start with /");
    }
    String slip = PathSlips.of(pattern);
    if (slip != null) {
      problems.slip(Problems.Slip.MATCHES_NOTHING, node.position(), quoted + slip);
    }
  }

  private Operand hole(String name, Node node) {
    Expr value = conditions.hole(name, node);
    if (value.shape() == Shape.LIST
        || value.reads(Expr.Name.RESOURCE)
        || value.reads(Expr.Name.PATH_VARIABLE)) {
      throw new IllegalArgumentException(
          "#{"
              + value
              + "} cannot stand in a path, which needs a single value that is known before the path is matched");
    }
    return Planner.OF_CALLS.operand(value);
  }
}
