package dev.bylaw.spring.data;

import dev.bylaw.query.Filter;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Enforcement;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.support.PageableExecutionUtils;

/** Builds the specifications on Hibernate's criteria, which have recursive queries. */
public final class HibernateSpecifications implements PolicySpecifications {
  private final Enforcement enforcement;

  /** Creates the specifications of any persistence unit. */
  public HibernateSpecifications(Enforcement enforcement) {
    this.enforcement = enforcement;
  }

  @Override
  public <T> Specification<T> permitted(String action, Class<T> type) {
    Listing listing = new Listing(action);
    return listing::toPredicate;
  }

  /** What a page's rows were selected by. */
  private record Page(Filter filter, Mapping entity, CallContext caller, Thread thread, long at) {
    private static final long PATIENCE = Duration.ofMinutes(1).toNanos();

    @SuppressWarnings("ReferenceEquality")
    boolean isCountedBy(Mapping counted, CallContext by) {
      return entity.equals(counted)
          && thread == Thread.currentThread()
          && Objects.equals(caller.principal().id(), by.principal().id())
          && caller.principal().tenantId().equals(by.principal().tenantId())
          && caller.authentication() == by.authentication()
          && caller.scope().equals(by.scope())
          && System.nanoTime() - at < PATIENCE
          && isPaging();
    }

    /**
     * A count that the application asks for itself is a query of its own, by the policies of now.
     */
    private static boolean isPaging() {
      String paging = PageableExecutionUtils.class.getName();
      return StackWalker.getInstance()
          .walk(frames -> frames.anyMatch(it -> it.getClassName().equals(paging)));
    }
  }

  private final class Listing {
    private final String action;

    /** A page's count follows its rows, and belongs to the same evaluation and audit record. */
    private final AtomicReference<@Nullable Page> uncounted = new AtomicReference<>();

    Listing(String action) {
      this.action = action;
    }

    Predicate toPredicate(Root<?> root, @Nullable CriteriaQuery<?> query, CriteriaBuilder builder) {
      if (query == null || !query.getRoots().contains(root)) {
        throw new IllegalStateException(
            "The policies on "
                + action
                + " filter a query's own root: no subquery, and no bulk update or delete, which can"
                + " destroy the rows of collections that the filter reads. Find the entities, and"
                + " change or delete those");
      }
      boolean counts = query.getResultType() == Long.class;
      return Predicates.of(entity -> filter(entity, counts), root, query, builder);
    }

    private Filter filter(Mapping entity, boolean counts) {
      CallContext caller = enforcement.callers().capture();
      Page page = uncounted.getAndSet(null);
      if (counts && page != null && page.isCountedBy(entity, caller)) {
        return page.filter;
      }
      Filter filter = enforcement.enforcer().residual(caller, action, entity).filter();
      if (!counts) {
        uncounted.set(new Page(filter, entity, caller, Thread.currentThread(), System.nanoTime()));
      }
      return filter;
    }
  }
}
