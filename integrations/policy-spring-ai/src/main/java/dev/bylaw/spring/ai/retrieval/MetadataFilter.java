package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.ExpressionType;
import org.springframework.ai.vectorstore.filter.Filter.Group;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/**
 * Turns a filter into a store's expression that may pass too many documents. Empty stands for one
 * that passes all.
 *
 * <p>Metadata has no types, and stores agree with the policies only on equality: they do not order
 * {@code "2"} as a number, or find a word in a text as they would in a list. So lists, order and
 * inequality are handed on only if the metadata is taken to have the types that the policies
 * expect.
 */
final class MetadataFilter implements Filter.Visitor<Optional<Expression>> {
  private static final int MAX_VALUES = 500;
  private static final Pattern KEY = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  /** Numbers that have several spellings, and times, which Spring AI's converters respell. */
  private static final Pattern RESPELT =
      Pattern.compile("[-+]?[\\d.]+([eE][-+]?\\d+)?|\\d{4}-\\d\\d-\\d\\dT.*");

  /** Converters write values into the query's text, each with its own escaping. */
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_@.-]*");

  /** What the converter for pgvector is tested to quote. */
  private static final Pattern PRINTABLE = Pattern.compile("[^\\p{C}\\\\]+");

  private final Pattern safeText;

  private final boolean trustsTypes;

  /** The key of the list whose item is being tested; null outside one. */
  private final @Nullable String list;

  private MetadataFilter(Pattern safeText, boolean trustsTypes, @Nullable String list) {
    this.safeText = safeText;
    this.trustsTypes = trustsTypes;
    this.list = list;
  }

  /** Returns one that passes every document that the filter does, whatever its metadata's types. */
  static MetadataFilter of(String storeName) {
    return new MetadataFilter(storeName.equals("PgVectorStore") ? PRINTABLE : WORD, false, null);
  }

  /** Returns one that says more, and does so only where a number is a number and a list a list. */
  MetadataFilter trustingTypes() {
    return new MetadataFilter(safeText, true, null);
  }

  /** Returns the request with the filter added to its own. */
  SearchRequest narrow(SearchRequest request, Filter filter) {
    List<Expression> both =
        Stream.concat(
                Stream.ofNullable(request.getFilterExpression()), filter.accept(this).stream())
            .toList();
    return SearchRequest.from(request)
        .filterExpression(join(ExpressionType.AND, both).orElse(null))
        .build();
  }

  @Override
  public Optional<Expression> and(Filter.And filter) {
    return join(ExpressionType.AND, translatable(filter.parts()));
  }

  @Override
  public Optional<Expression> or(Filter.Or filter) {
    // To a store, a missing key is in no list of values, so the test for null adds nothing.
    List<Filter> needed = new ArrayList<>(filter.parts());
    for (Filter part : filter.parts()) {
      if (part instanceof Filter.In(Field field, var _, boolean negated) && negated) {
        needed.remove(new Filter.Null(field, false));
      }
    }
    List<Expression> parts = translatable(needed);
    return parts.size() == needed.size() ? join(ExpressionType.OR, parts) : Optional.empty();
  }

  @Override
  public Optional<Expression> in(Filter.In filter) {
    if (!filter.negated()) {
      return oneOf(filter.field(), filter.values());
    }
    List<Object> values =
        filter.values().stream()
            .filter(it -> storedForms(it).equals(List.of(it)))
            .limit(MAX_VALUES)
            .toList();
    return keyOf(filter.field())
        .filter(_ -> trustsTypes && list == null && !values.isEmpty())
        .map(key -> new FilterExpressionBuilder().nin(key, values).build());
  }

  @Override
  public Optional<Expression> compare(Filter.Compare filter) {
    return switch (filter.relation()) {
      case EQUAL -> oneOf(filter.field(), Set.of(filter.other()));
      case NOT_EQUAL -> Optional.empty();
      case LESS -> order(filter, new FilterExpressionBuilder()::lt);
      case AT_MOST -> order(filter, new FilterExpressionBuilder()::lte);
      case AT_LEAST -> order(filter, new FilterExpressionBuilder()::gte);
      case GREATER -> order(filter, new FilterExpressionBuilder()::gt);
    };
  }

  private Optional<Expression> order(
      Filter.Compare filter, BiFunction<String, Object, FilterExpressionBuilder.Op> test) {
    return trustsTypes && filter.other() instanceof Number number
        ? keyOf(filter.field()).map(key -> test.apply(key, number).build())
        : Optional.empty();
  }

  @Override
  public Optional<Expression> isNull(Filter.Null filter) {
    return Optional.empty();
  }

  @Override
  public Optional<Expression> search(Filter.Search filter) {
    return Optional.empty();
  }

  /** Stores take a test of a list for one of any item. */
  @Override
  public Optional<Expression> exists(Filter.Exists filter) {
    return keyOf(filter.items())
        .filter(_ -> trustsTypes && list == null && !filter.negated())
        .flatMap(key -> filter.filter().accept(new MetadataFilter(safeText, true, key)));
  }

  @Override
  public Optional<Expression> inherited(Filter.Inherited filter) {
    return Optional.empty();
  }

  private List<Expression> translatable(List<Filter> parts) {
    return parts.stream().flatMap(part -> part.accept(this).stream()).toList();
  }

  private Optional<String> keyOf(Field field) {
    Field owner = field.owner();
    if (owner == null) {
      return Optional.ofNullable(list);
    }
    boolean ofDocument = owner.owner() == null && owner.name().equals(Field.RESOURCE);
    return Optional.of(field.name()).filter(name -> ofDocument && KEY.matcher(name).matches());
  }

  private Optional<Expression> oneOf(Field field, Set<Object> values) {
    Optional<String> key = keyOf(field);
    if (key.isEmpty() || values.size() > MAX_VALUES) {
      return Optional.empty();
    }
    List<Expression> tests = new ArrayList<>();
    for (Object value : values) {
      List<Object> forms = storedForms(value);
      if (forms.isEmpty()) {
        return Optional.empty();
      }
      for (Object form : forms) {
        tests.add(new FilterExpressionBuilder().eq(key.get(), form).build());
      }
    }
    return join(ExpressionType.OR, tests);
  }

  /** Returns all that the policies take for this value; nothing if that cannot be said safely. */
  private List<Object> storedForms(Object value) {
    if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
      return List.of();
    }
    String text = value.toString();
    if (WHOLE_NUMBER.matcher(text).matches()) {
      return List.of(text, Long.valueOf(text));
    }
    if (text.equals("true") || text.equals("false")) {
      return List.of(text, Boolean.valueOf(text));
    }
    return safeText.matcher(text).matches() && !RESPELT.matcher(text).matches()
        ? List.of(text)
        : List.of();
  }

  /** Converters add no brackets of their own, and recurse, so the tree is grouped and balanced. */
  private static Optional<Expression> join(ExpressionType type, List<Expression> parts) {
    if (parts.size() < 2) {
      return parts.stream().findFirst();
    }
    int half = parts.size() / 2;
    return Optional.of(
        new Expression(
            type,
            new Group(join(type, parts.subList(0, half)).orElseThrow()),
            new Group(join(type, parts.subList(half, parts.size())).orElseThrow())));
  }
}
