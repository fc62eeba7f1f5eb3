package dev.bylaw.spring.internal.aot;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.config.ConfiguredPolicies;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.generate.ValueCodeGenerator;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.javapoet.MethodSpec;

/** Puts the policy files in a native image, and generates code that makes a {@link PolicyBuild}. */
final class PolicyBuildProcessor implements BeanFactoryInitializationAotProcessor {

  @Override
  public @Nullable BeanFactoryInitializationAotContribution processAheadOfTime(
      ConfigurableListableBeanFactory beans) {
    if (beans.getBeanNamesForType(PolicyEnforcer.class, true, false).length == 0) {
      return null;
    }
    PolicyBuild build = observe(beans);
    return (generation, code) -> {
      Stream.concat(build.files().stream(), build.configuration().stream())
          .forEach(generation.getRuntimeHints().resources()::registerPattern);
      var method = code.getMethods().add("registerPolicyBuild", spec -> register(build, spec));
      code.addInitializer(method.toMethodReference());
    };
  }

  private static PolicyBuild observe(ConfigurableListableBeanFactory beans) {
    ConfigurableEnvironment environment = beans.getBean(ConfigurableEnvironment.class);
    // An application's own loader reads what it likes, so policy.locations leaves nothing out.
    boolean ours =
        beans.containsBeanDefinition("policyLoader")
            && String.valueOf(beans.getBeanDefinition("policyLoader").getFactoryBeanName())
                .startsWith("dev.bylaw.spring.autoconfigure.");
    List<String> locations = PolicyBuild.classPathLocations(environment);
    // Checked here, because a file that is left out will not be in an image to be missed.
    PolicyLoader loader =
        new PolicyLoader().locations(ConfiguredPolicies.locations(locations, beans));
    List<String> files =
        (ours ? loader.checkLocations() : loader.files())
            .stream().map(file -> PolicyBuild.pathOf(file, beans.getBeanClassLoader())).toList();
    List<String> configuration =
        ConfiguredPolicies.files(environment).stream()
            .map(file -> PolicyBuild.pathOf(file, beans.getBeanClassLoader()))
            .filter(path -> new ClassPathResource(path, beans.getBeanClassLoader()).exists())
            .toList();
    return new PolicyBuild(PolicyBuild.switches(environment), locations, files, configuration);
  }

  private static void register(PolicyBuild build, MethodSpec.Builder method) {
    ValueCodeGenerator values = ValueCodeGenerator.withDefaults();
    method
        .addJavadoc("Registers the check that a start fits what the policies were built with.")
        .addModifiers(Modifier.PRIVATE)
        .addParameter(DefaultListableBeanFactory.class, "beans")
        .addStatement(
            "beans.registerSingleton($S, new $T($L, $L, $L, $L))",
            "policyBuild",
            PolicyBuild.class,
            values.generateCode(build.switches()),
            values.generateCode(build.locations()),
            values.generateCode(build.files()),
            values.generateCode(build.configuration()));
  }
}
