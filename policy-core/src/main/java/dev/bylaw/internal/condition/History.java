package dev.bylaw.internal.condition;

import dev.bylaw.conversation.Account;
import dev.bylaw.conversation.PastCall;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The code for {@code history} and for the fields of its calls. */
public final class History {

  /** A conversation's earlier calls, which are fetched only when they are asked for. */
  public interface Source {

    long size();

    /** One item for all the calls of each tool. */
    List<Account.Kind> kinds();

    /** Each {@link PastCall}, and the kind of those of which nothing else was kept. */
    List<Object> calls();

    /** The labels that a call had, and those that its tool has been given since. */
    Set<String> labelsOf(Account.Kind kind);
  }

  public static final String ARGUMENTS = Expr.Name.ARGUMENTS;
  public static final String RESULT = "result";
  public static final String LABELS = "labels";
  public static final List<String> FIELDS =
      List.of("toolName", LABELS, ARGUMENTS, "time", "succeeded", RESULT);

  private History() {}

  /** Whether a field can be read of a call's kind alone. */
  public static boolean isOfKind(List<String> keys) {
    return FIELDS.subList(0, 2).contains(keys.getFirst());
  }

  /** The name under which the value at these keys is kept. Stored histories hold it. */
  public static String path(List<String> keys) {
    return keys.stream()
        .map(key -> key.replace("~", "~0").replace("/", "~1"))
        .collect(Collectors.joining("/"));
  }

  /** The whole list, whose size is known without its items. */
  static Object calls(DecisionState state) {
    Source source = state.notes().history;
    if (source == null) {
      return unknown(state);
    }
    return new AbstractCollection<Object>() {
      @Override
      public Iterator<Object> iterator() {
        return source.calls().iterator();
      }

      @Override
      public int size() {
        return (int) Math.min(Integer.MAX_VALUE, source.size());
      }
    };
  }

  /**
   * The list for a loop. A test that cannot tell two calls of a tool apart comes to the same on one
   * of each, so its cost does not grow with the conversation.
   */
  static Operand listFor(Expr test, Operand list) {
    boolean byKind =
        list.node.reads(Expr.Name.HISTORY)
            && test.nodes().stream()
                .map(Expr::pastField)
                .filter(Objects::nonNull)
                .allMatch(History::isOfKind);
    Operand.Reader kinds =
        state -> {
          // Through the list, which a partial evaluation may be doing without.
          Object calls = list.value(state);
          return calls instanceof Unknown ? calls : source(state).kinds();
        };
    return byKind ? new Operand(list.node, kinds) : list;
  }

  static Operand.Reader field(Operand call, List<String> keys) {
    if (isOfKind(keys)) {
      boolean labels = keys.getFirst().equals(LABELS);
      return state -> {
        Object item = Objects.requireNonNull(call.value(state));
        Account.Kind kind = item instanceof PastCall past ? past.kind() : (Account.Kind) item;
        return labels ? source(state).labelsOf(kind) : kind.toolName();
      };
    }
    String name = call + "." + String.join(".", keys);
    List<Kept> places =
        IntStream.rangeClosed(1, keys.size()).mapToObj(n -> Kept.at(call, keys, n)).toList();
    return state -> {
      Object value =
          call.value(state) instanceof PastCall past
              ? read(state, past, keys.getFirst(), places)
              : null;
      if (value == null) {
        state.undecided(name + " was not kept");
      }
      return value == null ? Unknown.UNDECIDED : value;
    };
  }

  /** Null if it was not kept. What is not there yet is null to a test for null, else undecided. */
  private static @Nullable Object read(
      DecisionState state, PastCall call, String field, List<Kept> places) {
    if (field.equals("time")) {
      return call.time();
    }
    if (field.equals("succeeded")) {
      return Objects.<Object>requireNonNullElse(call.succeeded(), Unknown.MISSING);
    }
    if (field.equals(RESULT) && !Boolean.TRUE.equals(call.succeeded())) {
      // The model may have seen a result that a crash kept from being stored.
      return call.succeeded() == null && places.size() > 1 ? null : Unknown.MISSING;
    }
    for (Kept place : places) {
      if (call.values().containsKey(place.path)) {
        return Objects.requireNonNullElse(place.reader.value(state), Unknown.MISSING);
      }
    }
    return null;
  }

  /** A value that may have been kept, and the way from it to the one that is wanted. */
  private record Kept(String path, Operand.Reader reader) {

    static Kept at(Operand call, List<String> keys, int length) {
      String path = History.path(keys.subList(0, length));
      Operand.Reader value =
          state -> call.value(state) instanceof PastCall it ? it.values().get(path) : null;
      String name = call + "." + String.join(".", keys.subList(0, length));
      List<String> rest = keys.subList(length, keys.size());
      return new Kept(path, new Lookup(name, value, rest, Lookup.Absence.OF_ARGUMENTS));
    }
  }

  private static Source source(DecisionState state) {
    return Objects.requireNonNull(state.notes().history);
  }

  private static Unknown unknown(DecisionState state) {
    state.undecided("the conversation is not known");
    return Unknown.UNDECIDED;
  }
}
