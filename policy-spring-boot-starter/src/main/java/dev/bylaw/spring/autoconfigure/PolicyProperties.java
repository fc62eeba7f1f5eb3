package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.config.PolicySettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The starter's own settings. The policies beside them are read by the loader, not bound.
 *
 * @param mode Whether to enforce decisions, or only to log them.
 * @param locations Files and folders of further policies, in YAML or JSON.
 * @param exposeReasons Whether a refusal tells the caller its rule and reason.
 */
@ConfigurationProperties("policy")
public record PolicyProperties(
    @DefaultValue("enforce") Mode mode,
    @DefaultValue(PolicySettings.DEFAULT_LOCATION) List<String> locations,
    @DefaultValue("false") boolean exposeReasons,
    @DefaultValue Http http,
    @DefaultValue Principal principal,
    @DefaultValue Audit audit) {

  boolean refusesRequests() {
    return http.enabled() && mode == Mode.ENFORCE;
  }

  /** What becomes of a decision. */
  public enum Mode {
    /** Refuse what the policies do not allow. */
    ENFORCE,
    /** Decide and log, but refuse nothing. */
    AUDIT
  }

  /**
   * Which requests are decided.
   *
   * @param enabled Whether to decide HTTP requests.
   * @param include Path patterns of the requests to decide.
   */
  public record Http(
      @DefaultValue("true") boolean enabled, @DefaultValue("/**") List<String> include) {

    /**
     * Refuses an empty list, which an unset variable could otherwise turn into "decide nothing".
     */
    public Http {
      Assert.isTrue(
          !enabled || !include.isEmpty(),
          "policy.http.include is empty; to decide no request, set policy.http.enabled=false");
    }

    /** The patterns of the requests that are decided: none, unless enabled. */
    List<String> decided() {
      return enabled ? include : List.of();
    }
  }

  /**
   * How a token's claims are read.
   *
   * @param tenantClaim Claim that names the caller's tenant. Dots lead into nested claims.
   * @param policiesClaim Claim that lists the ids of the caller's policies. None is read unless
   *     set.
   * @param rolesClaims Claims that list roles, such as realm_access.roles. Their roles are added to
   *     the granted authorities.
   * @param requireTenant Whether to deny a caller who has signed in and has no tenant.
   */
  public record Principal(
      @DefaultValue("tenantId") String tenantClaim,
      @Nullable String policiesClaim,
      @DefaultValue List<String> rolesClaims,
      @DefaultValue("false") boolean requireTenant) {}

  /**
   * What the audit log leaves out.
   *
   * @param maskedKeys Further words that make an argument secret when its name holds one.
   */
  public record Audit(@DefaultValue List<String> maskedKeys) {}
}
