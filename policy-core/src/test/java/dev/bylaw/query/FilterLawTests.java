package dev.bylaw.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.Outcome;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.Residual;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.reference.Dice;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A resource passes the filter exactly when a decision allows it. */
class FilterLawTests {
  private static final Layout.Fields DOC = new Rows.Of(Doc.class);
  private static final PolicyPrincipal ANN = PolicyPrincipal.builder("ann").build();
  private static final Action READ = new Action("doc:read", null);

  public enum Status {
    OPEN,
    DRAFT,
    CLOSED
  }

  public record Person(long id, @Nullable String name) {}

  public record Address(@Nullable String city) {}

  public record Share(@Nullable Person person, @Nullable Status status) {}

  public static final class Folder {
    public @Nullable String name;
    public @Nullable Boolean sealed;
    public @Nullable Folder parent;
    public List<String> viewers = List.of();
    public List<Folder> parents = List.of();
  }

  public record Doc(
      @Nullable String title,
      @Nullable Person owner,
      @Nullable Address address,
      Map<String, String> members,
      @Nullable Folder folder,
      @Nullable Integer pages,
      @Nullable BigDecimal price,
      @Nullable Instant expiresAt,
      @Nullable LocalDateTime createdAt,
      @Nullable LocalDate due,
      @Nullable OffsetDateTime seenAt,
      boolean locked,
      @Nullable Boolean archived,
      @Nullable Status status,
      @Nullable UUID uuid,
      List<String> tags,
      List<Share> shares,
      double weight) {}

  @Test
  void aRowPassesExactlyWhenItIsAllowed() {
    Map<Boolean, Integer> seen = new HashMap<>();
    Dice.rounds(
        Dice.CASES / 10,
        dice -> {
          QueryPolicies generator = new QueryPolicies(dice);
          String policy = generator.policy();
          LoadedPolicies engine =
              Policies.loader(policy).tolerateFirstMatch().clock(QueryPolicies.CLOCK).load();
          assertThat(engine.analysis().untranslatable("doc:read", DOC)).as(policy).isEmpty();
          List<Doc> docs = docs(dice, generator);
          for (PolicyPrincipal caller : dice.list(3, 3, generator::caller)) {
            Request request = generator.request();
            Filter filter =
                engine.residual(caller, new Action("doc:read", null, request), DOC).filter();
            for (Doc doc : docs) {
              boolean allowed =
                  engine.decide(caller, new Action("doc:read", doc, request)).permitted();
              seen.merge(allowed, 1, Integer::sum);
              assertThat(Rows.passes(filter, doc))
                  .as(() ->
                      "%s%s %s %s%n%s%n%s"
                          .formatted(
                              policy, caller, caller.attributes(), request.query("q"), doc, filter))
                  .isEqualTo(allowed);
            }
          }
        });
    assertThat(seen.values()).hasSize(2).allMatch(count -> count > Dice.CASES);
  }

  private static List<Doc> docs(Dice dice, QueryPolicies generator) {
    Supplier<String> text = () -> dice.pickFrom(QueryPolicies.TEXTS);
    Supplier<@Nullable Person> person =
        () -> dice.maybe(() -> new Person(dice.pick(1, 7), dice.maybe(text)));
    List<Folder> folders = dice.list(8, 8, Folder::new);
    for (Folder folder : folders) {
      folder.name = dice.maybe(text);
      folder.sealed = dice.maybe(() -> dice.oneIn(4));
      folder.parent = dice.maybe(() -> dice.pickFrom(folders));
      folder.parents = dice.list(0, 2, () -> dice.pickFrom(folders));
      folder.viewers = dice.list(0, 1, text);
    }
    return dice.list(
        20,
        20,
        () ->
            new Doc(
                dice.maybe(text),
                person.get(),
                dice.maybe(() -> new Address(dice.maybe(text))),
                dice.list(0, 3, text).stream()
                    .distinct()
                    .collect(Collectors.toMap(key -> key, key -> text.get())),
                dice.maybe(() -> dice.pickFrom(folders)),
                dice.maybe(() -> dice.pick(0, 1, 2, 3, 5, 7, -3)),
                dice.maybe(() -> new BigDecimal(dice.pick("1.00", "2.50", "7.00", "7.50", "3.00"))),
                dice.maybe(generator::time),
                dice.maybe(() ->
                    LocalDateTime.ofInstant(generator.time(), ZoneOffset.ofHours(dice.pick(1, 2)))),
                dice.maybe(() -> LocalDate.ofInstant(generator.time(), ZoneOffset.UTC)),
                dice.maybe(() -> generator.time().atOffset(ZoneOffset.ofHours(3))),
                dice.oneIn(2),
                dice.maybe(() -> dice.oneIn(2)),
                dice.maybe(() -> dice.pick(Status.values())),
                dice.maybe(() -> dice.pickFrom(QueryPolicies.IDS)),
                dice.list(0, 3, text),
                dice.list(
                    0,
                    2,
                    () -> new Share(person.get(), dice.maybe(() -> dice.pick(Status.values())))),
                0));
  }

  private static LoadedPolicies allowing(String condition) {
    return Policies.load(
        "id: p\nstatements:\n- name: odd\n  action: doc:read\n  condition: " + condition);
  }

  @Test
  void inheritanceEndsAtTheSameLevelAndFollowsAnyOfSeveralParents() {
    for (String link :
        List.of("permitted('f', resource.parent)", "resource.parents.any(p, permitted('f', p))")) {
      PolicyEngine engine =
          Policies.load(
              "{id: p, statements: [{action: f, condition: resource.name == principal.id}, {action: f, condition: \"%s\"}]}"
                  .formatted(link));
      Filter filter =
          engine.residual(ANN, new Action("f", null), new Rows.Of(Folder.class)).filter();
      Folder folder = new Folder();
      folder.name = "ann";
      for (int depth = 0; depth < 36; depth++) {
        assertThat(Rows.passes(filter, folder))
            .isEqualTo(depth <= 32)
            .isEqualTo(engine.decide(ANN, new Action("f", folder)).permitted());
        Folder child = new Folder();
        child.parent = folder;
        child.parents = List.of(new Folder(), folder);
        folder = child;
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          resource.title matches 'a.*' ==> cannot apply a regex to resource.title
          resource.title.toLowerCase() == principal.id ==> in any letter case
          resource.title > 5 ==> is text
          resource.title != 5 ==> which text can spell in many ways
          resource.weight < 5 ==> is a Double
          resource.pages * 2 < 5 ==> cannot apply *, / or %
          resource.tags.size() < 5 ==> and no other size
          resource.tags[0] == 'a' ==> which is a list or a single value
          resource.ttle == 'a' ==> Doc has no ttle
          resource.pages + resource.price > 1 ==> can compare two fields
          {groupedRateLimiter: {part: resource.title, permitsPerSecond: 1}} ==> cannot count by a part
          """)
  void whatCannotBeTranslatedNamesItsStatementInAdvanceAndOnUse(String condition, String cause) {
    LoadedPolicies engine = allowing(condition);

    assertThat(engine.analysis().untranslatable("doc:read", DOC))
        .singleElement()
        .asString()
        .startsWith("p.yml:3:3: p/odd cannot filter a query")
        .contains(cause);
    assertThatThrownBy(() -> engine.residual(ANN, READ, DOC))
        .isInstanceOf(UntranslatableException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aStatementThatIsNotForThisCallerIsReportedButStopsNoQuery() {
    LoadedPolicies engine = allowing("resource.title matches 'a.*' and hasRole('AUDITOR')");

    assertThat(engine.analysis().untranslatable("doc:read", DOC)).hasSize(1);
    assertThat(engine.residual(ANN, READ, DOC))
        .returns(Filter.NONE, Residual::filter)
        .returns(Outcome.DENY, it -> it.decision().outcome());
  }

  @Test
  void anExtensionIsAskedUnlessItCouldSeeTheResource() {
    Function<String, PolicyEngine> engine =
        condition ->
            Policies.loader(
                    "{id: p, statements: {action: 'doc:read', condition: '%s'}}"
                        .formatted(condition))
                .extension(registry -> {
                  registry.function("yes", 1, (context, arguments) -> true);
                  registry.function(
                      "peeks", 0, (context, arguments) -> context.call() instanceof Action);
                })
                .load();

    assertThat(engine.apply("yes(principal.id)").residual(ANN, READ, DOC).filter())
        .isEqualTo(Filter.ALL);
    for (String condition :
        List.of("yes(resource.title)", "not peeks()", "resource.locked == peeks()")) {
      assertThatThrownBy(() -> engine.apply(condition).residual(ANN, READ, DOC))
          .hasMessageContaining("extension");
    }
  }

  @Test
  void aQueryTakesOnePermit() {
    PolicyEngine engine =
        Policies.load(
            "{id: p, statements: [{action: '*'}, {action: 'doc:read', condition: {bool: {and: [resource.locked, {rateLimiter: {permits: 2, per: 1d}}]}}}]}");

    assertThat(
            Stream.generate(() -> engine.residual(ANN, READ, DOC))
                .limit(3)
                .map(it -> it.decision().outcome() + " " + it.filter().equals(Filter.ALL)))
        .containsExactly("allow true", "allow true", "rate_limited false");
  }

  @Test
  void thousandsOfGroupsBecomeOneList() {
    List<String> groups = IntStream.range(0, 20_000).mapToObj(i -> "g" + i).toList();
    PolicyPrincipal member =
        PolicyPrincipal.builder("ann").attributes(Map.of("groups", groups)).build();

    assertThat(
            allowing("principal.attributes.groups.contains(resource.title)")
                .residual(member, READ, DOC)
                .filter())
        .isInstanceOfSatisfying(Filter.In.class, in -> assertThat(in.values()).hasSize(20_000));
  }
}
