package dev.bylaw.query;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.reference.Dice;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Generates policies on documents in folders, and the callers who list them. */
public final class QueryPolicies {
  public static final Instant NOW = Instant.parse("2027-03-28T01:00:00.000000500Z");
  public static final Clock CLOCK = Clock.fixed(NOW, ZoneId.of("Europe/Berlin"));

  /** What a collation or a pattern would take for each other. */
  public static final List<String> TEXTS =
      List.of(
          "ann", "ann", "ann", "bob", "Ann", "ann ", "ánn", "a%", "a_n", "a\\", "a!", "", "7",
          "true", "😀", "😁");

  public static final List<UUID> IDS =
      List.of(
          UUID.fromString("0a000000-0000-4000-8000-00000000000b"),
          UUID.fromString("ff000000-0000-4000-8000-000000000002"));

  private static final List<String> KNOWN_TEXTS =
      List.of(
          "principal.id",
          "principal.id",
          "'ann'",
          "'a%'",
          "'a_'",
          "'a\\'",
          "'a!'",
          "''",
          "'😀'",
          "principal.attributes.team",
          "principal.attributes.none",
          "request.query.q");
  private static final List<String> TEXT_FIELDS =
      List.of(
          "resource.title",
          "resource.owner.name",
          "resource.owner?.name",
          "resource.address.city",
          "resource.address?.city",
          "(resource.title ?: 'bob')",
          "resource.members[principal.id]",
          "resource.members.ann",
          "resource.folder?.parent?.name");
  private static final List<String> NUMBERS =
      List.of(
          "resource.pages",
          "resource.price",
          "resource.owner.id",
          "(resource.pages ?: 5)",
          "resource.pages + 2",
          "10 - resource.price");
  private static final List<String> KNOWN_NUMBERS =
      List.of(
          "1",
          "7",
          "2.5",
          "-1",
          "99999999999",
          "principal.attributes.level",
          "principal.attributes.none");
  private static final List<String> TIMES =
      List.of(
          "resource.expiresAt",
          "resource.createdAt",
          "resource.due",
          "resource.seenAt",
          "resource.expiresAt + duration('1h')");
  private static final List<String> KNOWN_TIMES =
      List.of(
          "now()",
          "now() - duration('30m')",
          "'2027-03-28T01:00:00Z'",
          "principal.attributes.iat",
          "now() + duration('1d')");
  private static final List<String> OTHERS =
      List.of(
          "resource.locked",
          "resource.archived",
          "resource.archived ?: false",
          "resource.archived == null",
          "resource.status == 'OPEN'",
          "resource.status != 'DRAFT'",
          "resource.status matches 'O.*'",
          "resource.owner == null",
          "resource.address == null",
          "resource.title == resource.owner.name",
          "resource.pages < resource.price",
          "resource.pages == principal.id",
          "resource.pages == request.query.q",
          "resource.uuid == principal.attributes.key",
          "resource.uuid == '" + IDS.get(0).toString().toUpperCase(Locale.ROOT) + "'",
          "resource.due == '2027-03-28'",
          "resource.expiresAt == '2027-03-28T02:00:00+01:00'",
          "now() - resource.createdAt < duration('1h')",
          "resource.tags.isEmpty()",
          "resource.shares.size() > 0",
          "resource.members.isEmpty()",
          "resource.members.containsKey(principal.id)",
          "resource.members[principal.attributes.team] == null",
          "resource.tags.containsAny(principal.attributes.groups)",
          "principal.attributes.groups.containsAll(resource.tags)",
          "resource.tags.containsAll(principal.attributes.groups)",
          "resource.tags.containsAll({'ann', 'bob'})",
          "resource.tags.contains(resource.title)",
          "principal.attributes.groups.contains(resource.title)",
          "principal.attributes.groups.any(g, resource.title == g)",
          "principal.attributes.groups.all(g, resource.tags.contains(g))",
          "principal.attributes.rights[resource.title] == 'edit'",
          "principal.id.startsWith(resource.title)",
          "hasRole(resource.title)",
          "resource.shares.any(s, s.person.name == principal.id and s.status == 'OPEN')",
          "resource.shares.all(s, s.person?.name != resource.title)",
          "resource.shares.any(s, resource.tags.any(t, t == s.person.name))",
          "resource.shares.any(s, resource.tags.all(t, s.person?.id == 7 or t == 'ann'))",
          "resource.shares.any(s, s.person?.name == resource.folder?.name)",
          "resource.tags.all(t, t == resource.address?.city or resource.owner?.id == 1)",
          "resource.tags.any(t, resource.members[principal.id] == t)",
          "resource.folder?.parents.any(p, permitted('folder:read', p))",
          "resource.tags.all(t, t.startsWith('a'))",
          "resource.folder.viewers.contains(principal.id)",
          "resource.folder?.viewers.any(v, v == 'ann')",
          "resource.folder?.viewers.isEmpty() ?: true",
          "resource.folder.viewers.all(v, v != 'bob')",
          "resource.locked ? resource.pages > 1 : hasRole('ann')",
          "permitted('folder:read', resource.folder)",
          "permitted('folder:read', resource.folder)",
          "permitted('folder:read', resource.folder?.parent)",
          "hasRole('ann')",
          "principal.attributes.none > 1",
          "isOwner");
  private static final List<String> OF_FOLDERS =
      List.of(
          "resource.viewers.contains(principal.id)",
          "resource.name == principal.id",
          "resource.sealed",
          "resource.parent == null",
          "resource.parent.name == 'bob'");

  private final Dice dice;

  public QueryPolicies(Dice dice) {
    this.dice = dice;
  }

  public String policy() {
    List<String> statements = new ArrayList<>();
    statements.addAll(
        dice.list(
            1,
            2,
            () ->
                statement(
                    "doc:read", false, dice.oneIn(6) ? "true" : condition(dice.between(0, 2)))));
    statements.addAll(
        dice.list(
            0, dice.between(0, 1), () -> statement("doc:*", true, condition(dice.between(0, 1)))));
    // With several parents, no query can tell a refusal from what is undecided.
    boolean asksWhereRefused =
        statements.stream()
            .anyMatch(it -> it.contains("permitted") && it.matches("(?s).*(not|deny).*"));
    Supplier<String> ofFolder = () -> dice.pickFrom(OF_FOLDERS);
    String inherited = "permitted('folder:read', resource.parent)";
    statements.add(statement("folder:read", false, ofFolder.get()));
    statements.add(
        statement(
            "folder:read",
            false,
            dice.pick(
                inherited,
                inherited,
                inherited + " and not (" + ofFolder.get() + ")",
                asksWhereRefused
                    ? inherited
                    : "resource.parents.any(p, permitted('folder:read', p))",
                ofFolder.get())));
    statements.addAll(
        dice.list(
            0,
            dice.between(0, 1),
            () ->
                statement(
                    "folder:read",
                    true,
                    statements.get(statements.size() - 1).contains("parents")
                        ? ofFolder.get()
                        : dice.pick(
                            ofFolder.get(), "resource.parent != null and not " + inherited))));
    return "id: p\ndefinitions: {isOwner: resource.owner.name == principal.id}\nstatements:\n"
        + String.join("", statements);
  }

  private static String statement(String action, boolean deny, String condition) {
    return "- {action: '%s', effect: %s, condition: '%s'}\n"
        .formatted(action, deny ? "deny" : "allow", condition.replace("'", "''"));
  }

  private String condition(int depth) {
    String test =
        depth > 0
            ? String.join(dice.pick(" and ", " or "), dice.list(2, 2, () -> condition(depth - 1)))
            : test();
    return (dice.oneIn(3) ? "not (" : "(") + test + ")";
  }

  private String test() {
    String text = dice.pickFrom(KNOWN_TEXTS);
    String order = dice.pick(" < ", " <= ", " > ", " >= ", " == ");
    return switch (dice.between(0, 9)) {
      case 0 -> dice.pickFrom(TEXT_FIELDS) + " == " + text;
      case 1 ->
          "%s.%s(%s)"
              .formatted(
                  dice.pickFrom(TEXT_FIELDS),
                  dice.pick("startsWith", "endsWith", "contains"),
                  text);
      case 2 ->
          dice.oneIn(2)
              ? "{'ann', 'ánn', %s}.contains(%s)".formatted(text, dice.pickFrom(TEXT_FIELDS))
              : "resource.tags.contains(" + text + ")";
      case 3 -> dice.pickFrom(NUMBERS) + order + dice.pickFrom(KNOWN_NUMBERS);
      case 4 -> dice.pickFrom(TIMES) + order + dice.pickFrom(KNOWN_TIMES);
      default -> dice.pickFrom(OTHERS);
    };
  }

  public PolicyPrincipal caller() {
    Supplier<String> text = () -> dice.pickFrom(TEXTS);
    return PolicyPrincipal.builder(dice.oneIn(10) ? null : text.get())
        .roles(dice.list(0, 2, text))
        .attributes(
            Map.of(
                "team", text.get(),
                "level", dice.<Object>pick(1, 7L, "7", "07", new BigDecimal("2.50"), "ann"),
                "key", dice.<Object>pick(IDS.get(0), IDS.get(1).toString(), "ann"),
                "iat", NOW.getEpochSecond(),
                "groups", dice.oneIn(5) ? dice.pick("ann", "ann bob") : dice.list(0, 3, text),
                "rights", Map.of("ann", "edit", "bob", "read")))
        .build();
  }

  public Request request() {
    return Request.of("GET", "/?q=" + dice.pick("ann", "ann", "007", "on", "ann,bob", ""));
  }

  /** A time at, just beside or well apart from one that policies compare with. */
  public Instant time() {
    return NOW.minusNanos(500)
        .plus(Duration.ofMinutes(dice.pick(0, 0, -30, -60, -90, 30, 60, 1_440, -1_440)))
        .plusNanos(dice.pick(0, 0, 1_000, -1_000));
  }
}
