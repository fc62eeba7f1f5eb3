package dev.bylaw.spring;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class StarterLayoutTests {
  private static final JavaClasses STARTER =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.bylaw.spring");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.bylaw.(**)").should().beFreeOfCycles().check(STARTER);
  }

  @Test
  void theMainApiShowsNoMachinery() {
    noClasses()
        .that()
        .resideInAPackage("dev.bylaw.spring")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.bylaw..internal..")
        .check(STARTER);
  }

  @Test
  void theStarterUsesOnlyTheEnginesPublicApi() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.console", "..internal.report")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.bylaw.internal..")
                .and(resideOutsideOfPackage("dev.bylaw.object")))
        .check(STARTER);
  }

  @Test
  void methodsAreGuardedWithoutAnyOptionalDependency() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..internal.enforce", "..internal.method", "..internal.audit", "..internal.config")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "jakarta.servlet..", "org.springframework.ai..", "org.springframework.web.servlet..")
        .check(STARTER);
  }
}
