package dev.bylaw.spring.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Problem;
import dev.bylaw.suite.CaseResult;
import dev.bylaw.suite.SuiteRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;

class BootConfigurationFormatTests {
  private static final PolicyPrincipal ANONYMOUS = PolicyPrincipal.anonymous();

  @TempDir Path folder;

  @Test
  void anApplicationsFilesAreReadAsSpringWouldReadThem() throws IOException {
    write("policies/extra.yml", "id: extra");
    write("application-prod.yml", "policy.policies: {id: prod}");
    write(
        "application-dev.yml",
        "policy.policies: {id: base, statements: {action: '/${shop.root}/dev'}}");
    Path main =
        write(
            "application.yml",
            """
            server.port: 1
            shop: {root: shop}
            spring.profiles.active: dev
            policy:
              expose-reasons: true
              policies: [{id: base, statements: {action: '/${shop.root}/${shop.none:all}'}}, {id: kept}]
            ---
            spring.config.activate.on-profile: "!dev"
            policy.policies: {id: other, description: '${unset}'}
            """);

    assertThat(ids(new PolicyLoader().add(folder))).containsExactly("base", "kept", "extra");
    assertThat(
            new PolicyLoader()
                .add(folder)
                .load()
                .decide(ANONYMOUS, Request.of("GET", "/shop/dev"))
                .permitted())
        .isTrue();
    assertThat(
            new PolicyLoader()
                .add(main)
                .load()
                .decide(ANONYMOUS, Request.of("GET", "/shop/dev"))
                .permitted())
        .isTrue();
    Files.delete(folder.resolve("application-dev.yml"));
    assertThat(
            new PolicyLoader()
                .add(main)
                .load()
                .decide(ANONYMOUS, Request.of("GET", "/shop/all"))
                .permitted())
        .isTrue();
  }

  @Test
  void mistakesInAnApplicationsFileAreFoundInEveryProfile() throws IOException {
    Path file =
        write(
            "application.yml",
            """
            policy.polices: {id: a}
            policy.policies: {id: '${unset}'}
            ---
            spring.config.activate.on-profile: prod
            policy.tools.policies: {id: b, rules: [{id: r, action: deny, match.toolNme: x}]}
            ---
            policy: {policies: {id: c}}
            policy.policies: {id: d}
            """);

    assertThat(errors(new PolicyLoader().add(file)))
        .satisfiesExactly(
            first -> assertThat(first).contains(":1:1: ").contains("did you mean 'policies'?"),
            second -> assertThat(second).contains(":2:23: ").contains("unset"),
            third -> assertThat(third).contains(":5:62: ").contains("did you mean 'toolName'?"),
            fourth -> assertThat(fourth).contains(":8:").contains("'policies' is repeated"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"application.yml", "config/application.yml"})
  void anApplicationsFileIsCheckedAsItsStartWouldBe(String name) throws IOException {
    write("resources/policies/own.yml", "{id: own, statements: {action: /a, effect: deny}}");
    Path configuration =
        write("resources/" + name, "policy.locations: classpath:bylaw/shell-blocklist.yml");

    assertThat(errors(new PolicyLoader().add(configuration)))
        .singleElement()
        .asString()
        .contains("leaves out");
  }

  @Test
  void aSettingMayBeSpeltInAnyWayThatBootTakesButNotMisspelt() throws IOException {
    Path file =
        write(
            "application.yml",
            "policy: {rateLimit.store: local, EXPOSE_REASONS: true, relaod.enabled: true}");

    assertThat(errors(new PolicyLoader().add(file)))
        .singleElement()
        .asString()
        .contains(":1:", "did you mean 'reload'?");
  }

  @Test
  void aPolicyFileMayHaveSuchAName() throws IOException {
    write("application-form.yml", "{id: form, statements: {action: /form}}");

    assertThat(ids(new PolicyLoader().add(folder))).containsExactly("form");
  }

  @Test
  void theFilesUnderItsLocationsAreListedForWatching() throws IOException {
    write("policies/extra.yml", "id: extra");
    Path file = write("application.yml", "server.port: 1");

    assertThat(new PolicyLoader().add(file).load().files())
        .extracting(Resource::getFilename)
        .containsExactly("application.yml", "extra.yml");
  }

  @Test
  void aSuiteMayNameIt() throws IOException {
    write(
        "application.yml",
        "{root: shop, policy.mode: audit, policy.policies: {id: p, statements: {action: '/${root}'}}}");
    Path suite =
        write(
            "suite.yml",
            "{locations: application.yml, cases: [{request: GET /shop, expect: allow}]}");

    assertThat(new SuiteRunner().run(new FileSystemResource(suite)))
        .singleElement()
        .matches(CaseResult::passed);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> ids(PolicyLoader loader) {
    return loader.load().policies().policies().stream().map(Policy::id).toList();
  }

  private static List<String> errors(PolicyLoader loader) {
    return catchThrowableOfType(PolicyLoadException.class, loader::load).problems().stream()
        .map(Problem::toString)
        .toList();
  }
}
