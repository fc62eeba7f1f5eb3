package dev.bylaw.spring;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/**
 * The rules between modules. The libraries are read as classes. The CLI, the sample and the
 * benchmarks need not have been built by now, so every module is read as source too.
 */
class ModuleLayoutTests {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final String STARTER = "policy-spring-boot-starter";

  private static final List<Path> MODULES =
      Stream.of(ROOT, ROOT.resolve("integrations"))
          .flatMap(folder -> files(folder, 1).stream())
          .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
          .toList();
  private static final List<Path> LIBRARIES =
      MODULES.stream().filter(module -> name(module).matches("policy-(core|spring.*)")).toList();
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(LIBRARIES.stream().map(module -> module.resolve("target/classes")).toList());

  private static final List<Source> SOURCES =
      MODULES.stream().flatMap(ModuleLayoutTests::sources).toList();
  private static final Map<String, Set<String>> MODULES_BY_PACKAGE =
      SOURCES.stream().collect(groupingBy(Source::packageName, mapping(Source::module, toSet())));

  private record Source(String module, String packageName, Path file) {}

  @Test
  void everyModuleIsRead() {
    assertThat(SOURCES.stream().map(Source::module))
        .contains(
            "policy-core", "policy-spring", STARTER, "policy-cli", "sample-app", "benchmarks");
    assertThat(CLASSES.stream().map(ModuleLayoutTests::moduleOf).collect(toSet()))
        .containsExactlyInAnyOrderElementsOf(LIBRARIES.stream().map(it -> name(it)).toList());
  }

  @Test
  void noPackageIsSplitOverJars() {
    assertThat(MODULES_BY_PACKAGE.entrySet().stream().filter(it -> it.getValue().size() > 1))
        .isEmpty();
  }

  @Test
  void noModuleUsesAnothersInternalPackage() throws IOException {
    Pattern internal = Pattern.compile("dev\\.bylaw(\\.[a-z]\\w*)*\\.internal(\\.[a-z]\\w*)*");
    Set<String> uses = new TreeSet<>();
    for (Source source : SOURCES) {
      internal
          .matcher(Files.readString(source.file()))
          .results()
          .filter(name -> isInternalOfAnother(name.group(), source.module()))
          .forEach(name -> uses.add(ROOT.relativize(source.file()) + " names " + name.group()));
    }
    // A class can also use a type that it never names.
    CLASSES.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(it ->
            isInternalOfAnother(
                it.getTargetClass().getPackageName(), moduleOf(it.getOriginClass())))
        .forEach(it ->
            uses.add(it.getOriginClass().getName() + " uses " + it.getTargetClass().getName()));

    assertThat(uses).isEmpty();
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theUsersApiShowsNoMachinery() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.bylaw.spring", "..spring.approval", "..spring.repository")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.bylaw..internal..", "..spring.enforce", "..spring.method", "..approval.queue")
        .check(CLASSES);
  }

  @Test
  void autoConfigurationsAndTheirPropertiesArePublishedInOnePackage() {
    classes()
        .that()
        .areAnnotatedWith(AutoConfiguration.class)
        .or()
        .areAnnotatedWith(ConfigurationProperties.class)
        .should()
        .resideInAPackage("dev.bylaw.spring.autoconfigure")
        .check(CLASSES);
  }

  @Test
  void onlyTheStarterKnowsBoot() {
    assertThat(usersOf("org.springframework.boot").map(ModuleLayoutTests::moduleOf))
        .containsOnly(STARTER);
  }

  /** The starter wires each library, behind conditions. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jakarta.servlet                     | servlet console gateway
          org.springframework.web.servlet     | servlet console gateway
          org.springframework.cloud           | gateway
          org.springframework.ai              | ai ai.chat ai.internal ai.retrieval
          io.modelcontextprotocol             | ai.mcp ai.chat
          org.springframework.web.reactive    | webflux console
          reactor                             | . ai.chat ai.mcp method reactive webflux console gateway
          kotlin                              | method
          jakarta.persistence                 | data
          org.hibernate                       | data
          org.springframework.orm             | data
          org.springframework.jdbc            | jdbc
          com.zaxxer                          | jdbc
          org.springframework.data.redis      | redis
          io.lettuce                          | redis
          org.springframework.security.oauth2 | principal
          """)
  void anOptionalLibraryIsUsedOnlyWhereItBelongs(String library, String packages) {
    List<String> allowed =
        Stream.of(packages.split(" "))
            .map(name -> "dev.bylaw.spring" + (name.equals(".") ? "" : "." + name))
            .toList();
    List<JavaClass> users = usersOf(library).filter(it -> !moduleOf(it).equals(STARTER)).toList();

    assertThat(users).isNotEmpty();
    assertThat(users.stream().filter(type -> !allowed.contains(type.getPackageName()))).isEmpty();
  }

  @Test
  void anApplicationGetsNoLibraryThatItMayNotWant() throws XPathExpressionException {
    String required =
        "/*/*[name()='dependencies']/*[not(*[name()='optional' or name()='scope'])]"
            + "[*[name()='groupId'] != 'dev.bylaw']/*[name()='artifactId']";
    Set<String> libraries = new TreeSet<>();
    for (Path module : LIBRARIES) {
      InputSource pom = new InputSource(module.resolve("pom.xml").toUri().toString());
      NodeList names =
          (NodeList)
              XPathFactory.newInstance().newXPath().evaluate(required, pom, XPathConstants.NODESET);
      for (int i = 0; i < names.getLength(); i++) {
        libraries.add(names.item(i).getTextContent());
      }
    }

    assertThat(libraries)
        .containsOnly(
            "caffeine",
            "jackson-core",
            "jackson-databind",
            "snakeyaml",
            "spring-boot-starter-security",
            "spring-expression",
            "spring-security-config",
            "spring-security-web",
            "spring-web");
  }

  private static Stream<JavaClass> usersOf(String library) {
    return CLASSES.stream()
        .filter(type ->
            type.getDirectDependenciesFromSelf().stream()
                .anyMatch(it -> it.getTargetClass().getName().startsWith(library + ".")));
  }

  private static boolean isInternalOfAnother(String packageName, String module) {
    return packageName.matches("dev\\.bylaw.*\\.internal\\b.*")
        && !MODULES_BY_PACKAGE.getOrDefault(packageName, Set.of(module)).contains(module);
  }

  private static String moduleOf(JavaClass type) {
    Path file = Path.of(type.getSource().orElseThrow().getUri());
    return name(LIBRARIES.stream().filter(file::startsWith).findFirst().orElseThrow());
  }

  private static Stream<Source> sources(Path module) {
    Path java = module.resolve("src/main/java");
    return files(java, Integer.MAX_VALUE).stream()
        .filter(file -> name(file).endsWith(".java"))
        .map(file -> {
          String folder = java.relativize(file.getParent()).toString();
          return new Source(name(module), folder.replaceAll("[/\\\\]", "."), file);
        });
  }

  private static List<Path> files(Path folder, int depth) {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String name(Path path) {
    return path.getFileName().toString();
  }
}
