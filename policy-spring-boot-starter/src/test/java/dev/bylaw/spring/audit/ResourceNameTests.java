package dev.bylaw.spring.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.suite.CallSummary;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Id;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a record says of a resource: its type and id, and nothing else. */
class ResourceNameTests {

  @Test
  void theIdIsFoundHoweverItIsDeclared() {
    assertThat(name(new Doc(7, "secret"))).isEqualTo("Doc 7");
    assertThat(name(new Doc(new Key("acme", 7), "secret"))).isEqualTo("Doc acme,7");
    assertThat(name(Map.of("id", "a-1", "text", "secret"))).isEqualTo("Map a-1");
    assertThat(name(new Invoice())).isEqualTo("Invoice 2027-1");
    assertThat(name(new Line())).isEqualTo("Line acme,7");
    assertThat(name(7L)).isEqualTo("Long 7");
  }

  @Test
  void nothingElseIsTakenForAnId() {
    assertThat(name("secret")).isEqualTo("String null");
    assertThat(name(Map.of("text", "secret"))).isEqualTo("Map null");
    assertThat(name(new Doc(Map.of("text", "secret"), "secret"))).isEqualTo("Doc null");
    assertThat(name(new Doc(URI.create("secret"), "secret"))).isEqualTo("Doc null");
    assertThat(name(new Broken())).isEqualTo("Broken null");
    assertThat(name(new Doc("7".repeat(100_000), "secret"))).hasSizeLessThan(300).endsWith("***");
  }

  private static String name(Object resource) {
    CallSummary summary = CallSummary.of(new Action("read", resource));
    return summary.resourceType() + " " + summary.resourceId();
  }

  public record Doc(Object id, String text) {}

  record Key(String tenant, int number) {}

  static class Invoice {
    @Id String number = "2027-1";
    String text = "secret";
  }

  static class Line {
    @EmbeddedId Key key = new Key("acme", 7);
  }

  public static class Broken {
    public long getId() {
      throw new IllegalStateException("as the test expects");
    }
  }
}
