package dev.bylaw.spring.data;

import dev.bylaw.spring.method.LookupScope;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.authorization.method.AuthorizationInterceptorsOrder;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttributeSource;

/**
 * Keeps the entities that a method returns readable until {@code hasPermission} has judged them.
 * Spring Security does that after the method's transaction, when their lazy parts could no longer
 * load.
 *
 * <p>It covers only methods that have one persistence context anyway. Any other could change an
 * entity that it takes to be detached, and its next transaction would then write that change.
 */
@SuppressWarnings("serial")
public final class PermissionScopeAdvisor extends StaticMethodMatcherPointcutAdvisor {
  private final TransactionAttributeSource transactions =
      new AnnotationTransactionAttributeSource(false);

  /** Takes what opens a persistence context. */
  public PermissionScopeAdvisor(Supplier<LookupScope> scopes) {
    super(
        (MethodInterceptor)
            invocation -> {
              try (LookupScope _ = scopes.get()) {
                return invocation.proceed();
              }
            });
    setOrder(AuthorizationInterceptorsOrder.POST_AUTHORIZE.getOrder() - 1);
  }

  @Override
  public boolean matches(Method method, Class<?> type) {
    Method own = AopUtils.getMostSpecificMethod(method, type);
    return (asksPermission(own, type, PostFilter.class)
            || asksPermission(own, type, PostAuthorize.class))
        && (LookupScope.isRepositoryQuery(method) || beginsTransaction(method, type));
  }

  private static boolean asksPermission(
      Method method, Class<?> type, Class<? extends Annotation> kind) {
    return Stream.of(method, type)
        .flatMap(it -> MergedAnnotations.from(it, SearchStrategy.TYPE_HIERARCHY).stream(kind))
        .anyMatch(it -> it.getString(MergedAnnotation.VALUE).contains("hasPermission"));
  }

  private boolean beginsTransaction(Method method, Class<?> type) {
    TransactionAttribute transaction = transactions.getTransactionAttribute(method, type);
    return transaction != null
        && switch (transaction.getPropagationBehavior()) {
          case TransactionAttribute.PROPAGATION_REQUIRED,
              TransactionAttribute.PROPAGATION_REQUIRES_NEW,
              TransactionAttribute.PROPAGATION_NESTED ->
              true;
          default -> false;
        };
  }
}
