package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.CallOriginResolver;
import dev.bylaw.spring.NeverBlocks;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PrincipalCustomizer;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.console.RecentDecisions;
import dev.bylaw.spring.enforce.Blocking;
import dev.bylaw.spring.redis.RedisRateLimitStore;
import dev.bylaw.spring.version.Candidate;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Tells who declared a bean. A missing-bean condition would miss a later auto-configuration. */
final class Declarations {

  private static final String OURS = Declarations.class.getPackageName() + ".";

  /** What each decision calls, and an application may have written to wait for a database. */
  private static final List<Class<?>> CALLED_BY_DECISIONS =
      List.of(
          AuditSink.class,
          CallOriginResolver.class,
          PolicyEngine.class,
          PolicyGuard.class,
          PolicyLoader.class,
          PrincipalCustomizer.class,
          PrincipalMapper.class,
          RateLimitStore.class);

  private Declarations() {}

  /**
   * Whether one of Boot's default filter chains is being built. A chain that is no bean is built
   * while none is in creation.
   *
   * @param fallback builds the default chain where there is no chain bean; null if nothing does
   */
  static boolean isBootsChainInCreation(
      ConfigurableListableBeanFactory beans, Class<?> chainType, @Nullable Class<?> fallback) {
    List<String> chains = List.of(beans.getBeanNamesForType(chainType));
    if (chains.isEmpty() && fallback != null) {
      return Stream.of(beans.getBeanNamesForType(fallback))
          .filter(name -> isDeclaredIn("org.springframework.security.", name, beans))
          .anyMatch(beans::isCurrentlyInCreation);
    }
    return chains.stream().allMatch(name -> isDeclaredIn("org.springframework.boot.", name, beans))
        && chains.stream().anyMatch(beans::isCurrentlyInCreation);
  }

  /** Tells from the application's beans where a decision may block. */
  static Blocking blocking(ConfigurableListableBeanFactory beans) {
    boolean ownCode =
        CALLED_BY_DECISIONS.stream()
            .flatMap(type -> Stream.of(beans.getBeanNamesForType(type)))
            .filter(name -> !isDeclaredIn(OURS, name, beans))
            .anyMatch(name -> !beans.isTypeMatch(name, NeverBlocks.class));
    if (ownCode) {
      return Blocking.ALWAYS;
    }
    if (!hasAny(beans, RedisRateLimitStore.class, PolicyExtension.class)) {
      return Blocking.NEVER;
    }
    // A candidate, and the console as it explains a refusal, meet conditions that no rehearsal
    // does.
    return hasAny(beans, Candidate.class, RecentDecisions.class)
        ? Blocking.ALWAYS
        : Blocking.WHERE_ANNOUNCED;
  }

  private static boolean hasAny(ConfigurableListableBeanFactory beans, Class<?>... types) {
    return Stream.of(types).anyMatch(type -> beans.getBeanNamesForType(type).length > 0);
  }

  private static boolean isDeclaredIn(
      String packagePrefix, String name, ConfigurableListableBeanFactory beans) {
    Method factory =
        beans.containsBeanDefinition(name)
                && beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
            ? definition.getResolvedFactoryMethod()
            : null;
    return factory != null && factory.getDeclaringClass().getName().startsWith(packagePrefix);
  }
}
