package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.PageImpl;
import org.springframework.hateoas.CollectionModel;
import org.springframework.hateoas.EntityModel;
import org.springframework.hateoas.mediatype.hal.HalModelBuilder;
import org.springframework.hateoas.server.core.EmbeddedWrappers;
import org.springframework.security.core.context.SecurityContextHolder;
import tools.jackson.databind.json.JsonMapper;

/** What a wrapper holds beside its elements, or a map beside its own fields, is judged too. */
class EnvelopeTests {
  private static final Doc LIVE = new Doc("alice", null);
  private static final Doc DELETED = new Doc("alice", "yesterday");

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aRowInAnEnvelopeMeetsTheDenies() {
    under(
        "{action: 'doc:read'}, {action: 'doc:read', effect: deny, condition: resource.deletedAt != null}",
        service -> {
          Map<String, Object> row = Map.of("id", 1, "deletedAt", "yesterday");
          service.read(Map.of("total", 1, "data", List.of(Map.of("id", 1))));

          assertRefused(() -> service.read(Map.of("total", 1, "data", row)));
          assertRefused(() -> service.read(Map.of("total", 1, "data", List.of(row))));
          assertRefused(() -> service.take(Map.of("total", 1, "data", row)));
          assertRefused(() ->
              service.read(JsonMapper.shared().valueToTree(Map.of("total", 1, "data", DELETED))));
        });
  }

  @Test
  void anEnvelopeDoesNotAnswerForARowWithTheSameKey() {
    under(
        "{action: 'doc:read'}, {action: 'doc:read', effect: deny, condition: \"resource.status == 'secret'\"}",
        service -> {
          service.read(Map.of("status", "ok", "data", Map.of("id", 1)));

          assertRefused(
              () -> service.read(Map.of("status", "ok", "data", Map.of("status", "secret"))));
        });
  }

  @Test
  void aRowInAnEnvelopeNeedsTheAllowThatTheEnvelopeGetsForLackingAKey() {
    under(
        "{action: 'doc:read', condition: resource.deletedAt == null}",
        service ->
            assertRefused(
                () -> service.read(Map.of("total", 1, "data", Map.of("deletedAt", "yesterday")))));
  }

  @Test
  void aDocumentIsNotRefusedForWhatItsNestedMapsLack() {
    under(
        "{action: 'doc:read', condition: resource.owner == principal.id},"
            + " {action: 'doc:read', effect: deny, condition: resource.publishedAt == null}",
        service -> {
          Map<String, Object> doc =
              Map.of(
                  "owner",
                  "alice",
                  "publishedAt",
                  "today",
                  "meta",
                  Map.of("pages", 3),
                  "parent",
                  Map.of("owner", "bob", "publishedAt", "today"));

          assertThat(service.read(doc)).isSameAs(doc);
          service.take(doc);
        });
  }

  @Test
  void theFieldsOfAWrappersSubclassAreJudged() {
    under(
        "{action: 'doc:read', condition: resource.owner == principal.id},"
            + " {action: 'doc:read', effect: deny, condition: resource.deletedAt != null}",
        service -> {
          service.read(new Folder("alice", null));
          service.read(new Featuring(LIVE));

          assertRefused(() -> service.read(new Folder("bob", null)));
          assertRefused(() -> service.read(new Folder("alice", "yesterday")));
          assertRefused(() -> service.read(new Featuring(DELETED)));
          assertRefused(() -> service.read(Map.of("page", new Featuring(DELETED))));
          assertRefused(() -> service.take(new Featuring(DELETED)));
        });
  }

  @Test
  void aDenyThatCannotJudgeAPartDoesNotHideOneThatCan() {
    under(
        "{action: 'doc:read'},"
            + " {action: 'doc:read', effect: deny, condition: resource.total > 100},"
            + " {action: 'doc:read', effect: deny, condition: resource.deletedAt != null}",
        service -> {
          service.take(Map.of("total", 1, "data", LIVE));

          assertRefused(() -> service.take(Map.of("total", 1, "data", DELETED)));
          assertRefused(() -> service.read(Map.of("total", 1, "data", Map.of("deletedAt", "x"))));
        });
  }

  @Test
  void whatAHypermediaModelHoldsOrEmbedsIsJudged() {
    EmbeddedWrappers embedded = new EmbeddedWrappers(false);
    List<Function<Doc, Object>> models =
        List.of(
            EntityModel::of,
            doc -> CollectionModel.of(List.of(EntityModel.of(doc))),
            doc -> CollectionModel.of(List.of(embedded.wrap(doc))),
            doc -> HalModelBuilder.emptyHalModel().embed(doc).build(),
            doc -> HalModelBuilder.halModelOf(LIVE).embed(doc).build(),
            doc -> HalModelBuilder.halModelOf(doc).embed(LIVE).build());
    under(
        "{action: 'doc:read'}, {action: 'doc:read', effect: deny, condition: resource.deletedAt != null}",
        service -> {
          for (Function<Doc, Object> model : models) {
            service.read(model.apply(LIVE));
            assertRefused(() -> service.read(model.apply(DELETED)));
          }
          service.read(CollectionModel.of(List.of(embedded.emptyCollectionOf(Doc.class))));
        });
  }

  private static void under(String statements, Consumer<Service> test) {
    signIn("alice");
    Contexts.with("policy.policies: [{id: docs, statements: [" + statements + "]}]")
        .withBean(Service.class)
        .run(context -> test.accept(context.getBean(Service.class)));
  }

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run).isInstanceOf(PolicyDeniedException.class);
  }

  public record Doc(String owner, String deletedAt) {}

  @SuppressWarnings("serial")
  public static class Folder extends ArrayList<Doc> {
    public final String owner;
    public final String deletedAt;

    Folder(String owner, String deletedAt) {
      this.owner = owner;
      this.deletedAt = deletedAt;
    }
  }

  @SuppressWarnings("serial")
  public static class Featuring extends PageImpl<Doc> {
    private final Doc featured;

    Featuring(Doc featured) {
      super(List.of(LIVE));
      this.featured = featured;
    }

    public Doc getFeatured() {
      return featured;
    }
  }

  static class Service {
    @PolicyCheck(action = "doc:read", resource = "#result")
    Object read(Object value) {
      return value;
    }

    @PolicyCheck(action = "doc:read", resource = "#docs")
    void take(Object docs) {}
  }
}
