package dev.bylaw.object;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Probe;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authorization.method.AuthorizationAdvisorProxyFactory;
import org.springframework.security.core.userdetails.User;
import tools.jackson.databind.json.JsonMapper;

/** A deny on a field holds in whatever form the application keeps its data. */
class ObjectReadingTests {
  private static final String DELETED = "resource.deletedAt != null";

  record Note(@Nullable String deletedAt) {}

  public static class Fields {
    public String deletedAt = "today";
  }

  /** What Kotlin compiles {@code val isLocked: Boolean} and {@code val isbn: String} to. */
  public static class Book {
    public boolean isLocked() {
      return true;
    }

    public String getIsbn() {
      return "1";
    }

    public OptionalLong getCopies() {
      return OptionalLong.empty();
    }
  }

  public static class Service {
    public StandardEnvironment getEnvironment() {
      return new StandardEnvironment();
    }
  }

  enum Key {
    deletedAt
  }

  static Stream<Object> deletedDocuments() throws Exception {
    String json = "{\"deletedAt\": \"today\"}";
    ProxyFactory subclass = new ProxyFactory(new Fields());
    subclass.setProxyTargetClass(true);
    return Stream.of(
        new Note("today"),
        new Fields(),
        Optional.of(Optional.of(new Note("today"))),
        new EnumMap<>(Map.of(Key.deletedAt, "today")),
        JsonMapper.shared().readTree(json),
        new com.fasterxml.jackson.databind.ObjectMapper().readTree(json),
        JsonMapper.shared().createObjectNode().putPOJO("deletedAt", LocalDate.EPOCH),
        subclass.getProxy());
  }

  @ParameterizedTest
  @MethodSource("deletedDocuments")
  void aFieldIsSeenInEveryForm(Object document) {
    assertThat(Probe.truthOf(DELETED, document)).isEqualTo("true");
  }

  @Test
  void onlyAMapOrAJsonObjectMayLackAKey() {
    assertThat(Probe.truthOf("resource.deletedAtt != null", new Note("today")))
        .isEqualTo("undecided");
    assertThat(Probe.truthOf("resource.deletedAtt ?: false", new Fields())).isEqualTo("undecided");
    assertThat(Probe.truthOf(DELETED, List.of(new Note("today")))).isEqualTo("undecided");
    assertThat(Probe.truthOf(DELETED, "text")).isEqualTo("undecided");
    assertThat(Probe.truthOf(DELETED, new Note(null))).isEqualTo("false");
    assertThat(Probe.truthOf(DELETED, Map.of())).isEqualTo("false");
    assertThat(Probe.truthOf(DELETED, JsonMapper.shared().createObjectNode())).isEqualTo("false");
  }

  @Test
  void aJsonTreeReadsAsMapsListsAndValues() throws Exception {
    String json = "{\"a\": [{\"n\": 2.5}, \"x\"], \"b\": true, \"c\": null, \"array\": 1}";
    String all =
        "resource.a[0].n == 2.5 and resource.a.contains('x') and resource.b and resource.c == null"
            + " and resource.array == 1 and resource.size() == 4 and resource.a[2] == null";

    assertThat(Probe.truthOf(all, JsonMapper.shared().readTree(json))).isEqualTo("true");
    assertThat(Probe.truthOf(all, new com.fasterxml.jackson.databind.ObjectMapper().readTree(json)))
        .isEqualTo("true");
  }

  @Test
  void aKotlinPropertyHasItsOwnNameToo() {
    assertThat(
            Probe.truthOf(
                "resource.isLocked and resource.locked and resource.isbn == 1 and resource.copies == null",
                new Book()))
        .isEqualTo("true");
    assertThat(ObjectReader.properties(new Book())).containsOnlyKeys("locked", "isbn", "copies");
  }

  public static class Masked {
    @PreAuthorize("denyAll")
    public String getDeletedAt() {
      return "today";
    }
  }

  @Test
  void anAuthorizingProxyHidesNothingFromThePolicies() {
    assertThat(
            Probe.truthOf(
                DELETED, AuthorizationAdvisorProxyFactory.withDefaults().proxy(new Masked())))
        .isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "resource.service.environment.systemProperties",
        "resource.service.class",
        "resource.type.classLoader",
        "resource.day.declaringClass",
        "resource.url.content",
        "resource.path.fileSystem.provider",
        "resource.path.fileSystem.separator"
      })
  void noGetterLeadsIntoTheFramework(String name) throws Exception {
    Map<String, Object> resource =
        Map.of(
            "service",
            new Service(),
            "type",
            Service.class,
            "day",
            DayOfWeek.MONDAY,
            "url",
            URI.create("file:///").toURL(),
            "path",
            Path.of("a"));

    assertThat(Probe.truthOf(name + " != null", resource)).isEqualTo("undecided");
  }

  @Test
  void theFrameworksValuesAreStillData() {
    Map<String, Object> resource =
        Map.of(
            "day",
            LocalDate.EPOCH,
            "uri",
            URI.create("https://example.org"),
            "path",
            Path.of("a/b"),
            "tags",
            List.of(),
            "user",
            User.withUsername("u").password("p").roles("A").build());

    assertThat(
            Probe.truthOf(
                "resource.day.year == 1970 and resource.uri.host == 'example.org' and resource.path.fileName == 'b'"
                    + " and resource.tags.empty and resource.user.username == 'u' and resource.user.authorities.size() == 1",
                resource))
        .isEqualTo("true");
  }
}
