package dev.bylaw.spring.data;

import org.springframework.data.jpa.domain.Specification;

/**
 * Has the database return only what the policies allow.
 *
 * <pre>{@code
 * docs.findAll(specifications.permitted("doc:read", Doc.class).and(search), pageable);
 * }</pre>
 */
public interface PolicySpecifications {
  /**
   * Returns what selects the rows on which the action would be allowed. The policies are evaluated
   * for each query that uses it, for whoever is calling then.
   *
   * <p>The query fails with {@link dev.bylaw.query.UntranslatableException} if a statement says
   * what no query can. A bulk update or delete is refused.
   */
  <T> Specification<T> permitted(String action, Class<T> type);
}
