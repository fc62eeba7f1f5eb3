package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.enforce.PolicyPermissionEvaluator;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.access.expression.AbstractSecurityExpressionHandler;
import org.springframework.util.ReflectionUtils;

/**
 * Hands the {@link PermissionEvaluator} to Spring Security's own expression handlers, and leaves an
 * application's alone. Declaring a handler instead would drop what Spring Security sets on its own,
 * such as the factors that every method requires.
 */
record PermissionPostProcessor(ObjectProvider<PermissionEvaluator> evaluator)
    implements BeanPostProcessor, PriorityOrdered {

  private static final String OWN_CONFIGURATION = "org.springframework.security.config.";

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (name.equals("webSecurityExpressionHandler")
        && bean.getClass().getName().startsWith(OWN_CONFIGURATION)
        && bean instanceof AbstractSecurityExpressionHandler<?> pages
        && evaluator.getIfUnique() instanceof PolicyPermissionEvaluator policies) {
      pages.setPermissionEvaluator(policies.forPages());
    }
    // Spring Security 7.0 does not look for the bean. If this field goes, hasPermission is false.
    if (name.equals("_prePostMethodSecurityConfiguration")
        && ReflectionUtils.findMethod(
                bean.getClass(), "setPermissionEvaluator", PermissionEvaluator.class)
            == null
        && new DirectFieldAccessor(bean).isReadableProperty("expressionHandler")
        && new DirectFieldAccessor(bean).getPropertyValue("expressionHandler")
            instanceof AbstractSecurityExpressionHandler<?> methods) {
      evaluator.ifUnique(methods::setPermissionEvaluator);
    }
    return bean;
  }

  /** Early, as the configuration of method security may be created for another post-processor. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }
}
