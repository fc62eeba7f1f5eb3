package dev.bylaw.spring.internal.aot;

import dev.bylaw.object.ObjectReader;
import dev.bylaw.spring.PolicyCheck;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Lets a native image find each {@link PolicyCheck}, and read what its method takes, returns and
 * looks up. An annotation that reflection cannot see would leave its method unguarded.
 */
final class CheckedMethodHints implements BeanFactoryInitializationAotProcessor {
  private static final Pattern BEAN_CALL = Pattern.compile("@'?([\\w.-]+?)'?\\??\\.(\\w+)\\s*\\(");

  private final BindingReflectionHintsRegistrar binding = new BindingReflectionHintsRegistrar();

  @Override
  public BeanFactoryInitializationAotContribution processAheadOfTime(
      ConfigurableListableBeanFactory beans) {
    Set<Class<?>> types = new LinkedHashSet<>(annotatedClasses(beans));
    Stream.of(beans.getBeanDefinitionNames())
        .map(name -> beans.getType(name, false))
        .filter(Objects::nonNull)
        .forEach(type -> types.add(ClassUtils.getUserClass(type)));
    return (generation, code) ->
        types.forEach(type -> register(type, beans, generation.getRuntimeHints().reflection()));
  }

  /** A {@code @Bean} method may declare less than it returns, so beans' types are not enough. */
  private static List<Class<?>> annotatedClasses(ConfigurableListableBeanFactory beans) {
    var scanner =
        new ClassPathScanningCandidateComponentProvider(false) {
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
            return true;
          }
        };

    scanner.setResourceLoader(new DefaultResourceLoader(beans.getBeanClassLoader()));
    for (String annotation :
        List.of(PolicyCheck.class.getName(), PolicyCheck.List.class.getName())) {
      scanner.addIncludeFilter((reader, readers) ->
          reader.getAnnotationMetadata().isAnnotated(annotation)
              || reader.getAnnotationMetadata().hasAnnotatedMethods(annotation));
    }
    List<String> packages =
        AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
    ClassLoader loader = beans.getBeanClassLoader();
    return packages.stream()
        .flatMap(name -> scanner.findCandidateComponents(name).stream())
        .map(found -> String.valueOf(found.getBeanClassName()))
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, loader))
        .toList();
  }

  private void register(
      Class<?> type, ConfigurableListableBeanFactory beans, ReflectionHints hints) {
    List<PolicyCheck> onType = checksOn(type);
    for (Method method :
        type.isInterface()
            ? type.getMethods()
            : ReflectionUtils.getUniqueDeclaredMethods(
                type, ReflectionUtils.USER_DECLARED_METHODS)) {
      List<PolicyCheck> onMethod = checksOn(method);
      for (PolicyCheck check : onMethod.isEmpty() ? onType : onMethod) {
        hints.registerType(PolicyCheck.List.class, MemberCategory.INVOKE_PUBLIC_METHODS);
        ObjectReader.supertypesOf(type).stream()
            .filter(owner -> owner != Object.class)
            .forEach(owner -> hints.registerType(owner, MemberCategory.INVOKE_DECLARED_METHODS));
        registerSignature(method, type, hints);
        registerBeanCalls(check.resource() + " " + check.command(), beans, hints);
      }
    }
  }

  private static List<PolicyCheck> checksOn(AnnotatedElement element) {
    return MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY).stream(PolicyCheck.class)
        .map(MergedAnnotation::synthesize)
        .toList();
  }

  private void registerSignature(Method method, Class<?> owner, ReflectionHints hints) {
    hints.registerMethod(method, ExecutableMode.INVOKE);
    // Resolved against the owner, so that a repository's T becomes its entity.
    Stream.concat(
            Stream.of(method.getGenericParameterTypes()), Stream.of(method.getGenericReturnType()))
        .map(type -> GenericTypeResolver.resolveType(type, owner))
        .forEach(type -> binding.registerReflectionHints(hints, type));
    // An expression may call any of their methods.
    Stream.concat(Stream.of(method.getParameterTypes()), Stream.of(method.getReturnType()))
        .filter(type -> !type.isPrimitive())
        .forEach(type -> hints.registerType(type, MemberCategory.INVOKE_PUBLIC_METHODS));
  }

  private void registerBeanCalls(
      String expressions, ConfigurableListableBeanFactory beans, ReflectionHints hints) {
    for (var call : BEAN_CALL.matcher(expressions).results().toList()) {
      Class<?> type =
          beans.containsBean(call.group(1)) ? beans.getType(call.group(1), false) : null;
      if (type != null) {
        Stream.of(type.getMethods())
            .filter(method -> method.getName().equals(call.group(2)))
            .forEach(method -> registerSignature(method, type, hints));
      }
    }
  }
}
