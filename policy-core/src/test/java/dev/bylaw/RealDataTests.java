package dev.bylaw;

import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Probe.truthOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.CharBuffer;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Lists, map keys, nulls and times. */
class RealDataTests {
  private static final UUID TEAM = UUID.fromString("0a000000-0000-4000-8000-00000000000b");
  private static final Instant NOON = Instant.parse("2027-01-01T12:00:00Z");

  enum Level {
    READ,
    EDIT
  }

  public record Share(String userId, Level level, @Nullable Instant until) {}

  public record Folder(String team, boolean locked) {}

  @SuppressWarnings("ArrayRecordComponent")
  public record Doc(
      List<Share> shares,
      Map<String, String> members,
      Map<Long, Level> byId,
      Set<UUID> teams,
      int[] pages,
      @Nullable Folder folder,
      Optional<Folder> archive,
      @Nullable List<String> tags,
      String kind) {}

  private static final Doc DOC =
      new Doc(
          List.of(new Share("u1", Level.READ, null), new Share("u2", Level.EDIT, NOON)),
          Map.of("u1", "editor", "7", "guest"),
          new TreeMap<>(Map.of(7L, Level.EDIT)),
          Set.of(TEAM),
          new int[] {1, 2},
          null,
          Optional.of(new Folder("hr", true)),
          null,
          "memo");

  private static final PolicyPrincipal CALLER =
      PolicyPrincipal.builder("u1")
          .roles("A")
          .authorities(List.of("SCOPE_read", "audit"))
          .attributes(
              Map.of(
                  "groups",
                  List.of("a", "b"),
                  "team",
                  TEAM.toString(),
                  "scope",
                  "openid read",
                  "one",
                  "Sales Team",
                  "number",
                  "7",
                  "padded",
                  "007",
                  "blank",
                  "",
                  "orgs",
                  List.of(Map.of("id", "o1", "roles", "user admin-lite"))))
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          resource.shares.any(s, s.userId == principal.id) -> true
          resource.shares.any(s, s.userId == principal.id and s.level == 'EDIT') -> false
          resource.shares.all(s, s.userId.startsWith('u')) -> true
          resource.shares.any(s, s.usrId == 'u9') -> undecided
          resource.shares.any(s, s.until < '2026-01-01T00:00:00Z') -> undecided
          resource.shares.any(s, s.until > '2026-01-01T00:00:00Z') -> true
          resource.shares.all(s, s.until < '2026-01-01T00:00:00Z') -> false
          resource.shares.all(a, resource.shares.any(b, a.userId != b.userId)) -> true
          resource.pages.all(p, p < 3) -> true
          resource.kind.any(k, k == 'memo') -> true
          resource.tags.any(t, true) -> undecided
          resource.tags.all(t, true) -> undecided
          (resource.tags ?: {}).all(t, false) -> true
          resource.tags?.any(t, true) -> false
          resource.tags?.all(t, false) -> undecided
          resource.tags?.isEmpty() ?: true -> true
          resource.tgs?.contains('a') -> undecided
          {'memo', 'note'}.any(k, resource.kind == k) -> true
          principal.attributes.orgs.any(o, o.plan == 'gold') -> false
          principal.attributes.orgs.any(o, o.roles.contains('admin')) -> undecided
          principal.attributes.scope.any(s, s == 'read') -> undecided
          principal.attributes.scope.all(s, s.endsWith('read')) -> undecided
          principal.attributes.scope.any(s, s == 'write') -> false
          principal.attributes.groups.containsAny({'b', 'c'}) -> true
          principal.attributes.groups.containsAny('c', 'd') -> false
          principal.attributes.groups.containsAll({'b', 'c'}) -> false
          principal.attributes.groups.containsAll({}) -> true
          {'a', 'b', 'c'}.containsAll(principal.attributes.groups) -> true
          {'a'}.containsAll(principal.attributes.none) -> undecided
          principal.attributes.none.containsAny({'a'}) -> false
          principal.attributes.none.containsAny(resource.teams) -> undecided
          principal.attributes.one.containsAny({'Sales Team'}) -> true
          principal.attributes.scope.containsAny({'read'}) -> undecided
          resource.teams.containsAny(principal.attributes.team) -> true
          resource.pages.containsAny(principal.attributes.blank) -> undecided
          principal.roles.containsAll({'A', 'B'}) -> false
          resource.shares.isEmpty() or resource.members.isEmpty() or resource.kind.isEmpty() -> false
          resource.tags.isEmpty() -> undecided
          resource.members.containsKey(principal.id) -> true
          resource.members.containsKey(principal.attributes.none) -> undecided
          principal.attributes.containsKey('team') -> true
          resource.members[principal.id] == 'editor' -> true
          resource.members[resource.kind] == null -> true
          resource.members[resource.kind] == '' -> false
          resource.members[resource.kind] != principal.id -> true
          resource.members[resource.kind] == principal.attributes.none -> undecided
          resource.members[principal.attributes.none] == 'banned' -> undecided
          resource.members[principal.attributes.blank] == 'banned' -> undecided
          resource.members[3 + 4] == 'guest' -> true
          resource.byId[principal.attributes.number] == 'EDIT' -> true
          resource.byId[principal.attributes.padded] == null -> undecided
          resource[resource.kind] == null -> undecided
          resource.folder.team == 'hr' -> undecided
          resource.folder?.team == 'hr' -> false
          resource.folder?.team == '' -> false
          resource.folder?.team != principal.id -> true
          resource.folder?.team?.toLowerCase() == principal.id -> false
          resource.folder?.team == resource.folder?.team -> undecided
          principal.attributes.groups.contains(resource.folder?.team) -> false
          resource.folder?.locked -> undecided
          resource.foldr?.team == 'hr' -> undecided
          resource.archive?.team == 'hr' -> true
          resource.archive?.teem == 'hr' -> undecided
          resource.members[resource.kind] matches '.*' -> false
          resource.members[resource.kind].startsWith('') -> false
          resource.members[resource.kind].size() < 3 -> undecided
          hasAnyRole(principal.roles) and not hasAnyRole(principal.attributes.groups) -> true
          hasAnyAuthority({'x', 'audit'}) -> true
          hasScope('read') and hasAnyAuthority('x', 'audit') and fullyAuthenticated -> true
          hasScope('audit') or hasAnyScope('write', resource.kind) -> false
          """)
  void aConditionComesTo(String condition, String truth) {
    assertThat(truthOf(condition, CALLER, new Action("act", DOC))).isEqualTo(truth);
  }

  @Test
  void aKeyThatTheHandlerWouldReadAsAnotherIsUndecided() {
    Action padded = new Action("act", DOC, Request.of("GET", "/?id=007"));

    assertThat(truthOf("resource.members[request.query.id] == null", CALLER, padded))
        .isEqualTo("undecided");
  }

  @Test
  void anArgumentThatMayListSeveralAddressesIsNotTakenForOne() {
    PolicyEngine engine =
        load(
            "{id: p, rules: {id: r, action: allow, match: {condition: \"arguments.to.all(a, a.endsWith('@example.org'))\"}}}");
    Predicate<String> allows =
        to ->
            engine
                .decide(CALLER, Policies.tool("mail").withArguments(Map.of("to", to)))
                .permitted();

    assertThat(allows)
        .accepts("a@example.org", "a@example.org, b@example.org")
        .rejects(
            "x@example.com, a@example.org",
            "x@example.com; a@example.org",
            "x@example.com\na@example.org");
  }

  @Test
  void longListsAreComparedInLinearTimeAndNestedLoopsRunOutOfBudget() {
    Map<String, Object> lists =
        Map.of(
            "a", LongStream.range(0, 100_000).boxed().toList(),
            "b", LongStream.range(100_000, 200_000).mapToObj(Long::toString).toList());

    assertThat(truthOf("resource.a.containsAny(resource.b)", lists)).isEqualTo("false");
    assertThat(truthOf("resource.a.any(x, x < 0)", lists)).isEqualTo("false");
    assertThat(truthOf("resource.a.any(x, resource.a.any(y, x + y < 0))", lists))
        .isEqualTo("undecided");
  }

  @SuppressWarnings("JavaUtilDate")
  static Stream<Object> noons() {
    return Stream.of(
        NOON,
        "2027-01-01T13:00:00+01:00",
        OffsetDateTime.parse("2027-01-01T07:00:00-05:00"),
        NOON.atZone(ZoneId.of("Asia/Tokyo")),
        LocalDateTime.parse("2027-01-01T13:00"),
        Date.from(NOON),
        Timestamp.from(NOON));
  }

  @ParameterizedTest
  @MethodSource("noons")
  void everySpellingOfATimeIsTheSameTime(Object noon) {
    assertThat(
            atNoon(
                "resource.at == now() and resource.at >= now() and not (resource.at > now())",
                noon))
        .isTrue();
    assertThat(atNoon("resource.at + duration('1d') - now() == duration('PT24H')", noon)).isTrue();
    assertThat(atNoon("now() - duration('1ms') < resource.at", noon)).isTrue();
  }

  @Test
  void aMapOfObjectsIsNotTakenForOneObject() {
    Map<String, Object> resource =
        Map.of(
            "holds", Map.of("h1", Map.of("since", 5)), "none", Map.of(), "one", Map.of("since", 5));

    assertThat(truthOf("resource.holds.any(h, h.since != null)", resource)).isEqualTo("undecided");
    assertThat(truthOf("resource.none.any(h, h.since == null)", resource)).isEqualTo("undecided");
    assertThat(truthOf("resource.one.any(h, h.since == 5)", resource)).isEqualTo("true");
  }

  public record Page(boolean empty) {}

  @Test
  void whatIsNoCollectionIsEmptyIfItSaysSo() {
    assertThat(truthOf("resource.isEmpty()", new Page(true))).isEqualTo("true");
    assertThat(truthOf("resource.isEmpty()", CharBuffer.wrap(""))).isEqualTo("true");
    assertThat(truthOf("resource.isEmpty()", DOC)).isEqualTo("undecided");
  }

  @Test
  void textThatMayBeTheSameTimeIsNotCalledDifferent() {
    assertThat(truthOf("resource == '2027-01-01T12:00:00Z'", "2027-01-01T13:00:00.000+01:00"))
        .isEqualTo("undecided");
    assertThat(truthOf("resource == '2027-01-01T12:00:00Z'", "2027-01-01T13:00:00Z"))
        .isEqualTo("false");
    assertThat(truthOf("resource == '2027-01-01T12:00:00'", NOON)).isEqualTo("undecided");
  }

  @Test
  void aDayStartsInTheClocksZone() {
    assertThat(atNoon("now() - resource.at == duration('13h')", LocalDate.parse("2027-01-01")))
        .isTrue();
  }

  @Test
  void whatIsNoCertainTimeIsUndecided() {
    for (Object value :
        List.of(
            "2027-01-01T12:00:00",
            "2027-01-01",
            "2027-02-30T12:00:00Z",
            1_798_804_800L,
            LocalTime.NOON)) {
      assertThat(truthOf("resource.at > now()", Map.of("at", value)))
          .as("%s", value)
          .isEqualTo("undecided");
    }
    PolicyPrincipal inMillis =
        PolicyPrincipal.builder("a").attributes(Map.of("auth_time", 1_000_000_000_000L)).build();
    assertThat(
            truthOf(
                "now() - principal.attributes.auth_time < duration('5m')",
                inMillis,
                new Action("act", null)))
        .isEqualTo("undecided");
    assertThat(truthOf("now() + now() > now() or now() > duration('1h')", null))
        .isEqualTo("undecided");
  }

  private static boolean atNoon(String condition, Object at) {
    return Policies.loader(
            "{id: p, statements: {action: a, condition: \"%s\"}}".formatted(condition))
        .clock(Clock.fixed(NOON, ZoneId.of("Europe/Berlin")))
        .load()
        .decide(CALLER, new Action("a", Map.of("at", at)))
        .permitted();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          resource.shares.?[userId == principal.id].size() > 0 ==> shares.any(s, s.userId == principal.id)
          resource.shares.![userId].contains(principal.id) ==> with any or all
          resource.shares.stream().anyMatch(s -> s.a) ==> there are no lambdas
          resource.a\u00a0== 1 ==> replace the no-break space
          resource.shares.exists(s, true) ==> with any or all
          resource.shares.any(level == 'EDIT') ==> takes a name for the item
          resource.shares.any(share, shares.level == 'EDIT') ==> did you mean 'share'?
          resource.shares.any(action, true) ==> already means something
          resource.a.any(x, x.b.any(x, true)) ==> already means something
          request.query.role.any(r, r == 'admin') ==> is a single value
          principal.id in resource.viewers ==> list.contains(x)
          resource.members.get(principal.id) == 'a' ==> members[principal.id]
          resource.getOwner() == 'a' ==> .owner
          resource.at.isBefore(now()) ==> with < and >
          resource.at > now ==> the time is now()
          resource.at > T(java.time.Instant).now() ==> the time is now()
          resource.at > now() - duration('5 minutes') ==> is no duration
          hasPermission(resource, 'read') ==> permitted('folder:read', resource.folder)
          permitted(resource.folder, 'folder:read') ==> needs text in quotes
          permitted('folder:*', resource.folder) ==> is not one action's name
          hasScope('SCOPE_read') ==> can match no scope
          now() - resource.at < duration('6M') ==> is no duration
          now() - resource.at < 300 ==> duration('300s')
          permitted('user:see', request.query.id) ==> and no resource
          """)
  void aNearMissLeadsToTheRightSpelling(String condition, String hint) {
    assertThat(errors("id: p\nstatements:\n  - action: a\n    condition: \"" + condition + "\""))
        .singleElement()
        .asString()
        .contains(hint);
  }
}
