package dev.bylaw.load;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.model.Policy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Files as people save them, and where they are found. */
class FileTests {
  private static final String YAML = "id: p\nstatements:\n  - action: GET /café\n";
  private static final String JSON =
      "{\n\t\"$schema\": \"policy.schema.json\",\n\t\"id\": \"p\",\n\t\"statements\": [{\"action\": \"GET \\/caf\\u00e9\"}]\n}";

  @TempDir Path folder;

  private Path write(String name, String text, Charset charset) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), text.getBytes(charset));
  }

  private Path write(String name, String text) throws IOException {
    return write(name, text, StandardCharsets.UTF_8);
  }

  private static List<String> ids(PolicyLoader loader) {
    return loader.load().policies().policies().stream().map(Policy::id).toList();
  }

  private static PolicyLoader at(String... locations) {
    return new PolicyLoader()
        .locations(List.of(locations), new PathMatchingResourcePatternResolver());
  }

  @Test
  void everyUsualSpellingOfAFileGivesTheSamePolicies() throws IOException {
    List<Path> files =
        List.of(
            write("clean.yml", YAML),
            write("bom.yml", "\uFEFF" + YAML),
            write("crlf.YAML", YAML.replace("\n", "\r\n")),
            write("big-endian.yml", YAML, StandardCharsets.UTF_16),
            write("little-endian.yml", "\uFEFF" + YAML, StandardCharsets.UTF_16LE),
            write("markers.yml", "---\n" + YAML + "---\n# nothing\n"),
            write("tabs.json", JSON),
            write("bom.JSON", "\uFEFF" + JSON.replace("\n", "\r\n"), StandardCharsets.UTF_16LE));

    List<LoadedPolicies> engines =
        files.stream().map(file -> new PolicyLoader().add(file).load()).toList();

    assertThat(engines)
        .allMatch(engine -> engine.decide(ANONYMOUS, Request.of("GET", "/caf%C3%A9")).permitted());
    assertThat(engines.stream().map(engine -> engine.policies().version()).distinct()).hasSize(1);
  }

  @Test
  void aFileThatCannotBeReadSurelyIsRefusedWithTheCause() throws IOException {
    write("a.yml", YAML, StandardCharsets.ISO_8859_1);
    write("b.yml", "id: p", StandardCharsets.UTF_16LE);
    write("c.yml", "# nothing\n");
    write("d.yml", "id: p\nstatements:\n\t- action: /a");
    write("e.json", "{\"id\": \"p\",\n}");
    write("f.yml", "id: p\nname: \u0007");
    write("g.yml", "id:\u00A0p\nname: n");

    assertThat(errors(new PolicyLoader().add(folder)))
        .satisfiesExactly(
            a ->
                assertThat(a).endsWith("a.yml: the file's encoding is not UTF-8; save it as UTF-8"),
            b -> assertThat(b).contains("UTF-16 without a byte order mark"),
            c -> assertThat(c).contains("c.yml:1:1: the file is empty"),
            d -> assertThat(d).contains("d.yml:3:1: this is not valid YAML").contains("TAB"),
            e -> assertThat(e).contains("e.json:2:1: this is not valid JSON"),
            f -> assertThat(f).contains("f.yml:2:7: YAML does not allow the character U+0007"),
            g -> assertThat(g).contains("replace the no-break space"));
    assertThat(errors(new PolicyLoader().add(write("application.properties", "password=secret"))))
        .singleElement()
        .asString()
        .endsWith("give a YAML or JSON file");
  }

  @Test
  void anchorsAndMergesAreExpanded() throws IOException {
    Path file =
        write(
            "p.yml",
            "id: p\nstatements:\n  - &base {action: /a, condition: authenticated}\n  - {<<: *base, action: /b}\n");
    PolicyEngine engine = new PolicyLoader().add(file).load();

    assertThat(engine.decide(PolicyPrincipal.builder("u").build(), Request.of("GET", "/b")).by())
        .isEqualTo("p/1");
    assertThat(engine.decide(ANONYMOUS, Request.of("GET", "/b")).permitted()).isFalse();
  }

  @Test
  void aFolderIsReadByFileNameOnceAndWithoutWhatIsHidden() throws IOException {
    write("b.yml", "id: b");
    write("deep/a.json", "{\"id\": \"a\"}");
    write("..2027_01_04/c.yml", "id: c");
    write(".b.yml", "id: swap");
    write("notes.txt", "not a policy");
    Files.createSymbolicLink(folder.resolve("c.yml"), folder.resolve("..2027_01_04/c.yml"));
    PolicyLoader loader =
        at("file:" + folder, "file:" + folder + "/b.yml", "file:" + folder + "/deep/*.json");

    assertThat(ids(loader)).containsExactly("a", "b", "c");
    assertThat(loader.files()).hasSize(5);
  }

  @Test
  void aMissingLocationIsAnErrorUnlessItIsOptional() {
    assertThat(ids(at("optional:classpath:nowhere/", "optional:file:" + folder + "/none.yml")))
        .isEmpty();
    assertThat(errors(at("classpath:nowhere.yml", "file:" + folder)))
        .hasSize(2)
        .allMatch(error -> error.contains("no policy file is at this location"));
    assertThat(errors(new PolicyLoader().add(folder).add(folder.resolve("none"))))
        .containsExactly(
            folder + ": the folder has no YAML or JSON file",
            folder.resolve("none") + ": there is no such file or folder");
  }

  @Test
  void anApplicationsFileIsNeverTakenForAPolicyFile() throws IOException {
    write("application-dev.yml", "policy: {policies: {id: open, statements: {action: /**}}}");

    assertThat(errors(new PolicyLoader().add(folder)))
        .singleElement()
        .asString()
        .contains("application-dev.yml", "add dev.bylaw:policy-spring-config");
  }

  @Test
  void configurationMayHoldAnySettingButNoMisspeltPolicies() {
    PolicySource yaml = new PolicySource("a.yml", "policy: {anything: 1, polices: {id: p}}");

    assertThat(errors(new PolicyLoader().configuration(yaml, 1)))
        .singleElement()
        .asString()
        .contains("did you mean 'policies'?");
  }

  @Test
  void aLaterPropertySourceReplacesOnlyThePolicyWithItsId() {
    PolicySource yaml =
        PolicySource.read(
            new ByteArrayResource(
                "a: 1\n---\npolicy.policies: [{id: a, name: old}, {id: b}]\n---\npolicy.policies: {id: c}"
                    .getBytes(StandardCharsets.UTF_8)));
    Map<String, String> flat =
        Map.of(
            "policy.policies[10].id",
            "e",
            "policy.policies[2].id",
            "a",
            "policy.policies[2].name",
            "${n}",
            "server.port",
            "1");

    PolicyLoader loader =
        new PolicyLoader()
            .configuration(yaml, 3)
            .configuration("flat", flat)
            .placeholders(text -> "new");

    assertThat(loader.load().policies().policies())
        .extracting(p -> p.id() + p.name())
        .containsExactly("anew", "b", "e");
    assertThat(errors(loader.placeholders(text -> "")))
        .singleElement()
        .asString()
        .contains("'${n}' resolves to nothing");
    assertThat(
            errors(new PolicyLoader().configuration("flat", Map.of("policy.policies[0].id", ""))))
        .singleElement()
        .asString()
        .startsWith("flat (policy.policies[0].id): 'id' has no value");
  }

  @Test
  void pathsCanIgnoreCaseForAServerThatRoutesThatWay() throws IOException {
    PolicyLoader loader =
        new PolicyLoader()
            .add(
                write(
                    "p.yml",
                    "{id: p, statements: [{action: /**}, {effect: deny, action: /admin}]}"));

    assertThat(
            loader
                .ignorePathCase(true)
                .load()
                .decide(ANONYMOUS, Request.of("GET", "/ADMIN"))
                .permitted())
        .isFalse();
  }
}
