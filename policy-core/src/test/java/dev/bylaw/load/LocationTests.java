package dev.bylaw.load;

import static dev.bylaw.Policies.errors;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.FileSystemUtils;

/** No location drops a restriction, or adds a grant, in silence. */
class LocationTests {
  private static final String DEFAULT = "optional:classpath:policies/";
  private static final String BLOCK_LIST = "classpath:bylaw/shell-blocklist.yml";

  @TempDir private Path temp;
  private final List<URL> classPath = new ArrayList<>();

  private static String allow(String id) {
    return "{id: %s, statements: {action: /**}}".formatted(id);
  }

  private static String deny(String id) {
    return "{id: %s, statements: {action: /admin, effect: deny}}".formatted(id);
  }

  private Path write(String path, String text) throws IOException {
    Files.createDirectories(temp.resolve(path).getParent());
    return Files.writeString(temp.resolve(path), text);
  }

  private void folder(String root, String file, String text) throws IOException {
    write(root + "/policies/" + file, text);
    classPath.add(temp.resolve(root).toUri().toURL());
  }

  private void jar(String name, String root, String text) throws IOException {
    Path jar = temp.resolve(name + ".jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(root + "policies/"));
      out.putNextEntry(new JarEntry(root + "policies/" + name + ".yml"));
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    classPath.add(URI.create("jar:" + jar.toUri() + "!/" + root).toURL());
  }

  private PolicyLoader application(String... locations) {
    var classLoader =
        new URLClassLoader(classPath.toArray(URL[]::new), getClass().getClassLoader());
    return new PolicyLoader()
        .locations(
            new LocationSetting(
                "policy.locations",
                DEFAULT,
                List.of(locations),
                new PathMatchingResourcePatternResolver(classLoader),
                List.of()));
  }

  private static List<String> ids(PolicyLoader loader) {
    return loader.load().policies().policies().stream().map(Policy::id).toList();
  }

  private static List<String> warnings(PolicyLoader loader) {
    return loader.load().policies().warnings().stream()
        .map(Problem::toString)
        .filter(text -> text.contains("ignore:"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFAULT, "classpath:policies", "optional:classpath:policies/*.yml"})
  void aDependencyCannotGrant(String location) throws IOException {
    jar("library", "", allow("library"));
    folder("main", "own.yml", deny("own"));

    assertThat(ids(application(location))).containsExactly("own");
    assertThat(warnings(application(location)))
        .singleElement()
        .asString()
        .contains("library.jar", "is in a dependency");
  }

  @Test
  void norCanItWhereTheApplicationHasNoFolder() throws IOException {
    jar("library", "", allow("library"));

    assertThat(ids(application(DEFAULT))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{id: module, statements: {action: /a, effect: DENY}}",
        "{id: module, statements: {action: /a, condition: {rateLimiter: {permits: 1, per: 1h}}}}",
        "{id: module, rules: {id: r, action: allow, match: {toolName: a}}}",
        "{tools: {catalog: {name: a, riskLevel: high}}}",
        "{id: module, statements: ["
      })
  void aModulesRestrictionMustBeTakenOrIgnored(String policy) throws IOException {
    jar("module", "", policy);

    assertThat(errors(application(DEFAULT)))
        .singleElement()
        .asString()
        .contains("module.jar", "list classpath*:policies/", "ignore:classpath*:policies/");
    assertThat(ids(application(DEFAULT, "ignore:classpath*:policies/"))).isEmpty();
  }

  @Test
  void everyModulesFolderLoadsWhenAskedFor() throws IOException {
    jar("module", "", deny("module"));
    folder("main", "own.yml", allow("own"));

    assertThat(ids(application("classpath*:policies/"))).containsExactly("module", "own");
  }

  @Test
  void aLocationThatMustExistMayMeanOneDependency() throws IOException {
    jar("shared", "", deny("shared"));

    assertThat(ids(application("classpath:policies/"))).containsExactly("shared");
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFAULT, "classpath:policies/*.yml"})
  void testResourcesHideNeitherMainOnesNorAFatJarsClasses(String location) throws IOException {
    folder("test", "a.yml", allow("a"));
    folder("main", "b.yml", deny("b"));
    jar("c", "BOOT-INF/classes/", deny("c"));

    assertThat(ids(application(location))).containsExactly("a", "b", "c");
  }

  @Test
  void theDefaultFoldersRestrictionsCannotBeLeftOutByASlip() throws IOException {
    folder("main", "own.yml", deny("own"));
    String namesake = "file:" + write("etc/own.yml", allow("other"));

    assertThat(errors(application(BLOCK_LIST)))
        .singleElement()
        .asString()
        .contains("own.yml: policy.locations leaves out");
    assertThat(errors(application(namesake))).hasSize(1);
    assertThat(errors(application())).hasSize(1);
    assertThat(ids(application(namesake, "ignore:classpath:policies/"))).containsExactly("other");
  }

  @Test
  void namingOneFileOfTheFolderExcusesNoOther() throws IOException {
    folder("main", "a.yml", allow("a"));
    write("main/policies/b.yml", deny("b"));

    assertThat(errors(application("classpath:policies/a.yml")))
        .singleElement()
        .asString()
        .contains("b.yml");
    assertThat(warnings(application("classpath:policies/b.yml")))
        .singleElement()
        .asString()
        .contains("a.yml");
  }

  @Test
  void aCopyOfTheFolderStandsForIt() throws IOException {
    folder("classes", "own.yml", deny("own"));

    assertThat(ids(application("file:" + write("src/own.yml", deny("own")))))
        .containsExactly("own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mount/", "mount/*.yml", "mount/a.yml"})
  void anOptionalLocationMayBeAbsentButNotVanish(String location) throws IOException {
    PolicyLoader loader = application("optional:file:" + temp + "/" + location);
    assertThat(ids(loader)).isEmpty();
    write("mount/a.yml", deny("a"));
    assertThat(ids(loader)).containsExactly("a");

    FileSystemUtils.deleteRecursively(temp.resolve("mount"));

    assertThat(errors(loader)).singleElement().asString().contains("has vanished");
    assertThat(errors(loader)).hasSize(1);
  }

  @Test
  void anEmptiedFolderDropsItsPoliciesAndMayThenGo() throws IOException {
    Path file = write("mount/a.yml", deny("a"));
    PolicyLoader loader = application("optional:file:" + file.getParent());
    assertThat(ids(loader)).containsExactly("a");

    Files.delete(file);
    assertThat(ids(loader)).isEmpty();
    Files.delete(file.getParent());
    assertThat(ids(loader)).isEmpty();
  }

  @Test
  void aLinkedFolderThatHasVanishedIsRefused() throws IOException {
    Path file = write("mount/a.yml", allow("a"));
    Files.createSymbolicLink(file.resolveSibling("denies"), temp.resolve("gone"));

    assertThat(errors(application("file:" + file.getParent())))
        .singleElement()
        .asString()
        .contains("the link leads nowhere");
  }
}
