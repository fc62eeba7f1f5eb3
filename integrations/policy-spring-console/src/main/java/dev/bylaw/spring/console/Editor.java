package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.analysis.Comparison;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.repository.StaleRevisionException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.http.HttpMethod;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Edits the stored policies of the viewer's tenant. No request can name another tenant. */
public final class Editor extends View {

  private static final int MAX_SHOWN = 100;

  private static final String TEMPLATE =
      """
      id: %s
      tenantId: %s
      statements:
        - name: example
          action: GET /example
          condition: hasRole('EXAMPLE')
      """;

  private final PolicyRepository repository;
  private final PolicyVersions versions;

  /** Creates the view. */
  public Editor(PolicyRepository repository, PolicyVersions versions) {
    this.repository = repository;
    this.versions = versions;
  }

  @Override
  List<Api> calls() {
    return List.of(
        new Api(HttpMethod.GET, "stored", ConsoleGuard.EDIT, this::read),
        change("stored/check", (viewer, form, _) -> check(viewer.tenantId(), form)),
        change("stored/compare", this::compare),
        change("stored/save", (viewer, form, _) -> save(viewer, form)));
  }

  private interface Change {
    void apply(PolicyPrincipal viewer, Form form, ObjectNode answer);
  }

  /** What is wrong with a text is an ordinary answer, which the page shows in place. */
  private static Api change(String path, Change change) {
    return new Api(
        HttpMethod.POST,
        path,
        ConsoleGuard.EDIT,
        (viewer, form) -> {
          ObjectNode answer = JsonNodeFactory.instance.objectNode();
          ArrayNode problems = answer.putArray("problems");
          try {
            change.apply(viewer, form, answer);
          } catch (PolicyLoadException e) {
            e.problems().stream()
                .limit(MAX_SHOWN)
                .forEach(it -> add(it, form.text("id"), problems));
          } catch (PolicySetupException e) {
            problems.addObject().put("message", e.getMessage());
          }
          return answer;
        });
  }

  private static void add(Problem problem, String id, ArrayNode problems) {
    Position at = problem.position();
    if (at.source().equals(PolicyRevision.sourceName(id))) {
      problems
          .addObject()
          .put("line", at.line())
          .put("column", at.column())
          .put("message", problem.message());
    } else {
      problems.addObject().put("message", problem.toString());
    }
  }

  /** Returns the history, and the text of the revision that is asked for, or else of the latest. */
  private ObjectNode read(PolicyPrincipal viewer, Form form) {
    String id = form.text("id");
    long asked = form.number("revision");
    List<PolicyRevision> history = repository.history(viewer.tenantId(), id);
    Optional<PolicyRevision> shown =
        history.stream().filter(it -> asked == 0 || it.revision() == asked).findFirst();
    Optional<String> text = shown.map(PolicyRevision::text);
    Assert.isTrue(asked == 0 || text.isPresent(), "The policy has no text at that revision");
    ObjectNode view = JsonNodeFactory.instance.objectNode();
    view.put("revision", text.isPresent() ? shown.get().revision() : PolicyRepository.NEW);
    view.put(
        "text", text.orElseGet(() -> TEMPLATE.formatted(scalar(id), scalar(viewer.tenantId()))));
    ArrayNode revisions = view.putArray("history");
    history.forEach(it ->
        revisions
            .addObject()
            .put("revision", it.revision())
            .put("author", it.author())
            .put("savedAt", it.savedAt().toString())
            .put("deleted", it.text() == null));
    return view;
  }

  private void check(String tenantId, Form form) {
    repository.check(tenantId, form.text("id"), form.whole("text"));
  }

  /** Both sides are compiled from the database, which this instance may lag behind. */
  private void compare(PolicyPrincipal viewer, Form form, ObjectNode answer) {
    String tenant = viewer.tenantId();
    String id = form.text("id");
    List<PolicyRevision> now = repository.list(tenant);
    long current =
        now.stream()
            .filter(it -> it.policyId().equals(id))
            .mapToLong(PolicyRevision::revision)
            .findAny()
            .orElse(PolicyRepository.NEW);
    if (current != form.number("revision")) {
      throw new StaleRevisionException(id, form.number("revision"), current);
    }
    SortedMap<String, String> texts = new TreeMap<>();
    now.forEach(it -> texts.put(it.policyId(), Objects.requireNonNull(it.text())));
    LoadedPolicies inForce = versions.inForce();
    LoadedPolicies before = with(inForce, tenant, texts);
    if (deletes(form)) {
      texts.remove(id);
    } else {
      check(tenant, form);
      texts.put(id, form.whole("text"));
    }
    List<Comparison.Change> changes =
        before.compareWith(with(inForce, tenant, texts), tenant).changes();
    ArrayNode list =
        answer.put("more", Math.max(0, changes.size() - MAX_SHOWN)).putArray("changes");
    boolean showsExamples = !mayNameSomebody(inForce.policies());
    changes.stream()
        .limit(MAX_SHOWN)
        .forEach(it ->
            list.addObject()
                .put("kind", it.kind().name().toLowerCase(Locale.ROOT))
                .put("text", it.text())
                .put(
                    "example",
                    showsExamples && it.example() != null
                        ? JsonMapper.shared().writeValueAsString(it.example())
                        : null));
  }

  /** An example has to get past the shared policies, and so may take a user's id from them. */
  private static boolean mayNameSomebody(PolicySet policies) {
    return policies.policies().stream()
        .filter(policy -> policy.tenantId() == null)
        .anyMatch(policy ->
            PolicyViews.mayNameSomebody(policy.condition())
                || policy.statements().stream()
                    .anyMatch(it -> PolicyViews.mayNameSomebody(it.condition())));
  }

  private static LoadedPolicies with(
      LoadedPolicies version, String tenant, Map<String, String> texts) {
    List<PolicySource> sources =
        texts.entrySet().stream()
            .map(it -> new PolicySource(PolicyRevision.sourceName(it.getKey()), it.getValue()))
            .toList();
    return version.with(List.of(version.compile(tenant, sources)));
  }

  private void save(PolicyPrincipal viewer, Form form) {
    String author = String.valueOf(viewer.id());
    if (deletes(form)) {
      repository.delete(viewer.tenantId(), form.text("id"), form.number("revision"), author);
    } else {
      repository.save(
          viewer.tenantId(), form.text("id"), form.whole("text"), form.number("revision"), author);
    }
  }

  private static boolean deletes(Form form) {
    return form.text("deletes").equals("true");
  }

  private static String scalar(String text) {
    return text.matches("(?!(?i:null)$)[A-Za-z][\\w-]*")
        ? text
        : JsonMapper.shared().writeValueAsString(text);
  }
}
