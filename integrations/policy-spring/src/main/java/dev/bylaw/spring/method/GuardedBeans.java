package dev.bylaw.spring.method;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Sees to it that every {@code @PolicyCheck} on a bean is really enforced, and fails the start if
 * one cannot be. It is not ordered, so it runs after the post-processors that add advice.
 */
public final class GuardedBeans
    implements BeanFactoryPostProcessor, BeanPostProcessor, SmartInitializingSingleton {
  private final ConfigurableListableBeanFactory beans;
  private final CheckedMethods methods;
  private final @Nullable PolicyCheckAdvisor advisor;

  /** The objects that were handed to the factory ready-made, such as the mocks of a test. */
  private Set<String> readyMade = Set.of();

  /** Creates an instance; the advisor is null when the application has replaced it. */
  public GuardedBeans(
      ConfigurableListableBeanFactory beans,
      CheckedMethods methods,
      @Nullable PolicyCheckAdvisor advisor) {
    this.beans = beans;
    this.methods = methods;
    this.advisor = advisor;
  }

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
    readyMade = Set.of(factory.getSingletonNames());
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    arrange(bean);
    requireVisible(bean, name);
    return bean;
  }

  /** Covers beans that are lazy, that were created before the proxy creator, or in a cycle. */
  @Override
  public void afterSingletonsInstantiated() {
    for (String name : beans.getBeanDefinitionNames()) {
      Object bean = beans.getSingleton(name);
      if (bean == null || bean instanceof FactoryBean) {
        Class<?> type =
            beans.getBeanDefinition(name).isAbstract() ? null : beans.getType(name, false);
        if (type != null) {
          methods.in(type);
        }
      }
      if (bean != null
          && advisor != null
          && !arrange(bean)
          && !readyMade.contains(name)
          && !methods.in(bean.getClass()).isEmpty()) {
        throw new PolicySetupException(
            "Bean '%s' has @PolicyCheck methods, but was created too early to be proxied."
                .formatted(name),
            "Inject it lazily into the post-processors and advisors that need it.");
      }
    }
    if (advisor != null) {
      methods.requireHandlers();
    }
  }

  /**
   * A proxy that a bean brings along, such as a repository's around its base class, shows only its
   * interfaces. An annotation on the class behind it would be ignored.
   */
  private void requireVisible(Object bean, String name) {
    if (advisor == null) {
      return;
    }
    Object inner = AopProxyUtils.getSingletonTarget(bean);
    if (inner instanceof Advised) {
      requireVisible(inner, name);
    } else if (inner != null
        && AopUtils.isJdkDynamicProxy(bean)
        && ((Advised) bean).indexOf((Advisor) advisor) < 0
        && CheckFinder.find(inner.getClass()).values().stream()
            .anyMatch(found -> !found.type().isInterface())) {
      throw new PolicySetupException(
          "Bean '%s' is a proxy that hides the @PolicyCheck of %s."
              .formatted(name, inner.getClass().getName()),
          "Put the annotation on the interface.");
    }
  }

  /** Returns whether the bean, or a proxy inside it, has the advisor. */
  private boolean arrange(Object bean) {
    if (advisor == null || !(bean instanceof Advised proxy)) {
      return false;
    }
    Retries.stopAtRefusals(proxy);
    Class<?> target = proxy.getTargetClass();
    if (target != null && proxy.indexOf((Advisor) advisor) >= 0) {
      advisor.arrange(proxy, methods.in(target));
      return true;
    }
    Object inner = AopProxyUtils.getSingletonTarget(bean);
    return inner != null && arrange(inner);
  }
}
