package dev.bylaw.spring.repository;

import dev.bylaw.load.PolicyLoadException;
import java.util.List;
import java.util.Optional;

/**
 * Tenants' own policies of statements, kept in the database. Each applies to its tenant alone, and
 * ids are a tenant's own. A change is committed apart from the caller's transaction; it is in force
 * on this instance on return, and on the others after their next poll.
 *
 * <p>This bean checks no permission. The application decides who may edit which tenant's policies,
 * and passes a tenant that it has authenticated.
 *
 * <p>Every change names the revision that it replaces, and throws {@link StaleRevisionException} if
 * that is no longer the one in force. Ids and authors that are blank, longer than 255 characters or
 * hold a control character are an {@link IllegalArgumentException}.
 */
public interface PolicyRepository {

  /** The expected revision of a policy that does not exist, or has been deleted. */
  long NEW = 0;

  /** The longest policy, in characters. */
  int MAX_TEXT_LENGTH = 64 * 1024;

  /** Most policies in force for one tenant. */
  int MAX_POLICIES = 100;

  /**
   * Creates or replaces a policy.
   *
   * @param text one policy in YAML or JSON, with this {@code id} and {@code tenantId}
   * @throws PolicyLoadException with every error in the text, or the limit that it exceeds. An
   *     allow that reaches past {@code policy.repository.may-grant} is an error
   */
  PolicyRevision save(
      String tenantId, String policyId, String text, long expectedRevision, String author);

  /**
   * Checks a text as {@link #save} would, and stores nothing.
   *
   * @throws PolicyLoadException with every error in the text, or the limit that it exceeds
   */
  void check(String tenantId, String policyId, String text);

  /** Takes a policy out of force. Its revisions stay. */
  PolicyRevision delete(String tenantId, String policyId, long expectedRevision, String author);

  /**
   * Saves the text of an earlier revision as a new one, checked as {@link #save} checks it.
   *
   * @throws IllegalArgumentException if there is no such revision, or it is a deletion
   */
  PolicyRevision restore(
      String tenantId, String policyId, long revision, long expectedRevision, String author);

  /** Returns the revision in force. */
  Optional<PolicyRevision> find(String tenantId, String policyId);

  /** Lists the tenant's policies in force, by id. */
  List<PolicyRevision> list(String tenantId);

  /** Lists a policy's revisions, newest first. */
  List<PolicyRevision> history(String tenantId, String policyId);
}
