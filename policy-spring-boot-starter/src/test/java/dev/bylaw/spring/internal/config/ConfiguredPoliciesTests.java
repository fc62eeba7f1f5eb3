package dev.bylaw.spring.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.spring.testing.Contexts;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class ConfiguredPoliciesTests {
  private static final String PROFILES =
      """
      limit: 100
      policy:
        policies:
          - id: kept
            statements: [{name: base, action: 'a:b', condition: 'resource.total <= ${limit}'}]
          - id: replaced
            statements: [{name: base, action: 'a:b'}, {name: second, action: 'a:c'}]
      ---
      spring.config.activate.on-profile: production
      policy.policies:
        - id: replaced
          statements: [{name: 010, action: 'a:b'}]
      """;

  @Test
  void aProfileReplacesPoliciesByIdAndKeepsTheRest() {
    Contexts.with(PROFILES)
        .run(context ->
            assertThat(statements(context))
                .containsExactly("kept/base", "replaced/base", "replaced/second"));
    Contexts.with(PROFILES)
        .withPropertyValues("spring.profiles.active=production")
        .run(context ->
            assertThat(statements(context)).containsExactly("kept/base", "replaced/010"));
  }

  @Test
  void placeholdersResolveByPrecedence() {
    Contexts.with(PROFILES.replace("'a:b', condition", "'a:total', condition"))
        .withPropertyValues("limit=5")
        .run(context -> {
          PolicyEngine engine = context.getBean(PolicyEngine.class);
          IntPredicate permits =
              total ->
                  engine
                      .decide(
                          PolicyPrincipal.anonymous(),
                          new Action("a:total", Map.of("total", total), null))
                      .permitted();

          assertThat(permits).accepts(5).rejects(6);
        });
  }

  @Test
  void flatPropertiesAndFilesJoinIn() {
    String properties =
        Contexts.file(
            "more.properties",
            "policy.policies[0].id=file\npolicy.policies[0].statements[0].action=a:b");
    String location = Contexts.file("extra.yml", "{id: extra, statements: [{action: 'a:b'}]}");
    Contexts.with(PROFILES)
        .withPropertyValues(
            "spring.config.additional-location=" + properties,
            "policy.locations=" + location,
            "policy.policies[0].id=replaced",
            "policy.policies[0].statements[0].action=a:b")
        .run(context ->
            assertThat(statements(context))
                .containsExactlyInAnyOrder("kept/base", "replaced/0", "file/0", "extra/0"));
  }

  @Test
  void propertiesAreReadAsSuchWhateverTheirFileIsCalled() {
    String text = "policy.policies[0].id=010\npolicy.policies[0].statements[0].action=a:b\n";

    Contexts.with("spring.config.import: '" + Contexts.file("mounted", text) + "[.properties]'")
        .run(context -> assertThat(statements(context)).containsExactly("010/0"));
    Contexts.with(
            "spring.config.import: '"
                + Contexts.file("mounted", text.replace("=", ": "))
                + "[.yaml]'")
        .run(context -> assertThat(statements(context)).containsExactly("010/0"));
  }

  @Test
  void propertiesInAnEnvironmentVariableAreRead() throws Exception {
    ProcessBuilder java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                FromVariable.class.getName())
            .redirectErrorStream(true);
    java.environment()
        .put("RULES", "policy.policies[0].id=env\npolicy.policies[0].statements[0].action=a:b");

    assertThat(java.start().getInputStream()).asString(StandardCharsets.UTF_8).contains("[env/0]");
  }

  static final class FromVariable {
    private FromVariable() {}

    public static void main(String[] arguments) {
      Contexts.with("spring.config.import: env:RULES")
          .run(context -> System.out.println(statements(context)));
    }
  }

  @Test
  void aConfigServersNumbersAndBooleansAreTakenWhereTheyAreMeant() {
    String statement = "policy.policies[0].statements[0].";
    Map<String, Object> parsed =
        Map.of(
            "policy.policies[0].id",
            "remote",
            statement + "action",
            "a:b",
            statement + "name",
            1,
            statement + "condition.rateLimiter.permitsPerSecond",
            0.5,
            statement + "condition.rateLimiter.burst",
            3,
            statement + "condition.rateLimiter.strictFailure",
            true);

    with(new MapPropertySource("configserver", parsed))
        .run(context -> assertThat(statements(context)).contains("remote/1"));
  }

  @Test
  void whatYamlMakesOfOtherSettingsIsLeftToBoot() {
    String others = "shop: {port: !!int '1', days: &days !!set {a}}\nnote: a #{b}\n";

    Contexts.with(others + PROFILES)
        .run(context -> assertThat(statements(context)).contains("kept/base"));
    Contexts.with(
            "admin: &admin ! hasRole('A')\npolicy.policies: [{id: p, statements: [{action: a, condition: *admin}]}]")
        .run(context ->
            assertThat(context).getFailure().rootCause().hasMessageContaining("as a tag"));
  }

  @Test
  void aMisspeltKeyInsideAListFailsWithItsLine() {
    Contexts.with(
            """
            policy:
              policies:
                - id: api
                  statements:
                    - action: 'a:b'
                      efect: deny
            """)
        .run(context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .isInstanceOf(PolicyLoadException.class)
                .hasMessageContainingAll("application.yml:6:", "efect"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"polices[0].id", "mod", "http.includes", "audit.masked", "mode.value"})
  void anUnknownSettingFailsTheStart(String key) {
    Contexts.with("policy." + key + ": x")
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContainingAll("Unknown setting 'policy." + key + "'", "policy.mode"));
  }

  @Test
  void otherFeaturesSettingsAndUnrelatedVariablesAreLeftAlone() {
    with(new SystemEnvironmentPropertySource(
            "variables", Map.of("POLICY_NUMBER", "1", "POLICY_TOOLS_PORT", "80")))
        .withPropertyValues(
            "policy.approvals.wait=1s",
            "policy.rateLimit.store=local",
            "policy.exposeReasons=true",
            "policy.http.include[0]=/a")
        .run(context -> assertThat(context).hasNotFailed());
  }

  static Stream<PropertySource<?>> unfaithful() {
    CompositePropertySource remote = new CompositePropertySource("remote");
    remote.addPropertySource(new MapPropertySource("parsed", Map.of("policy.policies[0].id", 8)));
    return Stream.of(
        new SystemEnvironmentPropertySource("variables", Map.of("POLICY_POLICIES_0_ID", "api")),
        new SystemEnvironmentPropertySource(
            "variables", Map.of("POLICY_TOOLS_POLICIES_0_DEFAULT", "deny")),
        new MapPropertySource("capitals", Map.of("Policy.Policies[0].id", "api")),
        remote,
        new PropertySource<>("opaque") {
          @Override
          public Object getProperty(String name) {
            return name.equals("policy.policies[0].id") ? "api" : null;
          }
        });
  }

  @ParameterizedTest
  @MethodSource("unfaithful")
  void policiesThatCannotBeRebuiltFaithfullyFailTheStart(PropertySource<?> source) {
    with(source)
        .run(context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessageContaining("cannot be read as part of a policy"));
  }

  private static ApplicationContextRunner with(PropertySource<?> source) {
    return Contexts.with(PROFILES)
        .withInitializer(context -> context.getEnvironment().getPropertySources().addFirst(source));
  }

  private static List<String> statements(ApplicationContext context) {
    return context.getBean(PolicyEngine.class).policies().policies().stream()
        .flatMap(policy ->
            policy.statements().stream().map(statement -> policy.id() + "/" + statement.name()))
        .toList();
  }
}
