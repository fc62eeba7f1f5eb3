package dev.bylaw.spring.data;

import dev.bylaw.spring.method.LookupScope;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Gives a lookup what open-in-view gives a request: a persistence context, and no transaction. A
 * transaction of the check's own would take in the audit sinks' writes, and the method's has not
 * begun, as the check comes before all other advice.
 */
public final class JpaLookupScope implements LookupScope {
  private final List<EntityManagerFactory> opened = new ArrayList<>();

  private JpaLookupScope() {}

  /** Returns what opens a scope over the application's persistence units. */
  public static Supplier<LookupScope> opener(BeanFactory beans) {
    SingletonSupplier<List<EntityManagerFactory>> units =
        SingletonSupplier.of(
            () -> beans.getBeanProvider(EntityManagerFactory.class).stream().toList());
    // Within a transaction, Spring keeps a persistence context open until that ends.
    return () ->
        TransactionSynchronizationManager.isSynchronizationActive() ? NONE : open(units.obtain());
  }

  private static LookupScope open(List<EntityManagerFactory> units) {
    JpaLookupScope scope = new JpaLookupScope();
    try {
      for (EntityManagerFactory unit : units) {
        if (!TransactionSynchronizationManager.hasResource(unit)) {
          TransactionSynchronizationManager.bindResource(
              unit, new EntityManagerHolder(unit.createEntityManager()));
          scope.opened.add(unit);
        }
      }
      return scope;
    } catch (RuntimeException e) {
      scope.close();
      throw e;
    }
  }

  @Override
  public void close() {
    for (EntityManagerFactory unit : opened) {
      var holder = (EntityManagerHolder) TransactionSynchronizationManager.unbindResource(unit);
      EntityManagerFactoryUtils.closeEntityManager(holder.getEntityManager());
    }
  }
}
