package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.ExpressionType;
import org.springframework.ai.vectorstore.filter.Filter.Group;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/**
 * Turns a filter into a store's expression that may pass too many documents, never too few. Empty
 * stands for one that passes all.
 *
 * <p>Only equality is handed on. Metadata has no types, and stores differ from the policies on the
 * rest: they do not order {@code "2"} as a number, find a word in a text as they would in a list,
 * or agree on what a missing key or another type is unequal to.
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

  MetadataFilter(String storeName) {
    this.safeText = storeName.equals("PgVectorStore") ? PRINTABLE : WORD;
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
    List<Expression> parts = translatable(filter.parts());
    return parts.size() == filter.parts().size()
        ? join(ExpressionType.OR, parts)
        : Optional.empty();
  }

  @Override
  public Optional<Expression> in(Filter.In filter) {
    return filter.negated() ? Optional.empty() : oneOf(filter.field(), filter.values());
  }

  @Override
  public Optional<Expression> compare(Filter.Compare filter) {
    return filter.relation() == Filter.Compare.Relation.EQUAL
        ? oneOf(filter.field(), Set.of(filter.other()))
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

  @Override
  public Optional<Expression> exists(Filter.Exists filter) {
    return Optional.empty();
  }

  @Override
  public Optional<Expression> inherited(Filter.Inherited filter) {
    return Optional.empty();
  }

  private List<Expression> translatable(List<Filter> parts) {
    return parts.stream().flatMap(part -> part.accept(this).stream()).toList();
  }

  private Optional<Expression> oneOf(Field field, Set<Object> values) {
    if (!field.root().equals(field.owner())
        || !KEY.matcher(field.name()).matches()
        || values.size() > MAX_VALUES) {
      return Optional.empty();
    }
    List<Expression> tests = new ArrayList<>();
    for (Object value : values) {
      List<Object> forms = storedForms(value);
      if (forms.isEmpty()) {
        return Optional.empty();
      }
      for (Object form : forms) {
        tests.add(new FilterExpressionBuilder().eq(field.name(), form).build());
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
