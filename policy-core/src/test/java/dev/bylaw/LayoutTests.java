package dev.bylaw;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayoutTests {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bylaw");

  @Test
  void theEngineKnowsNeitherBootNorSecurityNorServlets() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.springframework.boot..", "org.springframework.security..", "jakarta..")
        .check(CORE);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void callsDecisionsAndDescriptionsNeedNoMachinery() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.bylaw", "dev.bylaw.model", "dev.bylaw.query")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            "dev.bylaw",
            "dev.bylaw.model",
            "dev.bylaw.query",
            "dev.bylaw.internal.support",
            "java..",
            "org.jspecify..")
        .check(CORE);
  }

  @Test
  void theShellParserKnowsNothingOfPolicies() {
    noClasses()
        .that()
        .resideInAPackage("dev.bylaw.internal.shell")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("dev.bylaw.internal.shell", "java..", "org.jspecify..")
        .check(CORE);
  }

  @Test
  void spelIsOnlyEverParsed() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveSimpleNameEndingWith("EvaluationContext")
        .check(CORE);
  }
}
