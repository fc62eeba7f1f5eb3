package dev.bylaw.spring.internal.aot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.proxies;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.resource;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bylaw.spring.approval.ApprovalRequest;
import io.modelcontextprotocol.server.McpAsyncServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.test.util.ReflectionTestUtils;
import tools.jackson.databind.JsonNode;

class NativeImageTests {
  private static final String AGENTS = "optional:classpath:agents/";

  private final RuntimeHints hints = new RuntimeHints();
  private final ClassLoader classLoader = getClass().getClassLoader();

  @BeforeEach
  void register() {
    new PolicyRuntimeHints().registerHints(hints, classLoader);
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void everyResourceOfEveryModuleIsInAnImage() throws IOException {
    assertThat(filesUnder(Path.of("../integrations")))
        .map(file -> file.toString().replace('\\', '/'))
        .filteredOn(path -> path.contains("/src/main/resources/dev/"))
        .anyMatch(path -> path.endsWith(".sql"))
        .anyMatch(path -> path.endsWith(".html"))
        .allMatch(path ->
            resource().forResource(path.replaceFirst(".*/src/main/resources/", "")).test(hints));
    assertThat(resource().forResource("bylaw/shell-blocklist.yml")).accepts(hints);
  }

  @Test
  void theGuardsReachWhatTheyReflectOn() {
    assertThat(hints)
        .matches(reflection().onFieldAccess(McpAsyncServer.class, "tools"))
        .matches(reflection().onFieldAccess(MethodToolCallback.class, "toolMethod"))
        .matches(reflection().onMethodInvocation(JsonNode.class, "getNodeType"))
        .matches(reflection().onMethodInvocation(ApprovalRequest.RequestedCall.class, "arguments"))
        .matches(proxies().forInterfaces(ChatClient.Builder.class))
        .matches(proxies().forInterfaces(ChatClient.ChatClientRequestSpec.class));
  }

  @Test
  void theLimitersCacheCanBeBuilt() {
    Object cache =
        ReflectionTestUtils.getField(Caffeine.newBuilder().weakValues().build(), "cache");

    assertThat(List.of(cache, ReflectionTestUtils.getField(cache, "nodeFactory")))
        .allMatch(part ->
            reflection()
                .onType(part.getClass())
                .withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)
                .test(hints));
  }

  @Test
  void everySettingInABeansConditionIsHeldToItsBuild() throws IOException {
    Pattern setting =
        Pattern.compile(
            "(?:@ConditionalOn\\w*Property\\([^)]*?|getProperty\\(\\s*|STORE = |ENABLED = )\"(policy\\.[\\w.-]+)\"");
    Set<String> found = new TreeSet<>();
    for (Path file : filesUnder(Path.of("src/main/java"))) {
      setting.matcher(Files.readString(file)).results().forEach(match -> found.add(match.group(1)));
    }

    assertThat(found).isEqualTo(PolicyBuild.SWITCHES.keySet());
  }

  private void startImage(List<String> builtFiles, String locations) {
    MockEnvironment environment = new MockEnvironment().withProperty("policy.locations", locations);
    new PolicyBuild(PolicyBuild.SWITCHES, List.of(AGENTS), builtFiles, List.of())
        .check(environment, classLoader, true);
  }

  @Test
  void anImageRefusesAClassPathLocationThatItsBuildDidNotKnow() {
    List<String> files = List.of("agents/tools.yml");

    assertThatNoException()
        .isThrownBy(() ->
            startImage(files, AGENTS + ",file:/etc/shop/,classpath:bylaw/shell-blocklist.yml"));
    assertThatIllegalStateException()
        .isThrownBy(() -> startImage(files, AGENTS + ",optional:classpath:prod/"))
        .withMessageContaining("names optional:classpath:prod/, but did not");
  }

  @Test
  void anImageRefusesAFileThatWasNotInForceAtItsBuild() {
    assertThatIllegalStateException()
        .isThrownBy(() -> startImage(List.of(), AGENTS))
        .withMessageContaining("holds the policy file agents/tools.yml");
  }
}
