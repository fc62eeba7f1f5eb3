package dev.bylaw.spring.autoconfigure;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.version.PolicyRequirement;
import java.util.function.BooleanSupplier;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** What the policies of a web application must meet, on either stack. */
final class HttpRequirements {

  private HttpRequirements() {}

  static PolicyRequirement coverage(PolicyProperties properties, boolean policiesDecide) {
    return engine -> {
      if (properties.refusesRequests() && policiesDecide && !engine.policies().coversHttp()) {
        throw new PolicySetupException(
            "No statement covers HTTP requests, so every request would be denied.",
            "Add a statement under policy.policies, such as '{action: /**, condition: authenticated}'; or set policy.mode=audit to"
                + " log decisions without refusing; or set policy.http.enabled=false to guard only methods and tools.");
      }
    };
  }

  /** A live request tells the engine this itself, but the requests of a suite cannot. */
  static SmartInitializingSingleton suitesFollowPathCase(
      PolicyLoader loader, BooleanSupplier ignoresCase) {
    return () -> {
      if (ignoresCase.getAsBoolean()) {
        loader.ignorePathCase(true);
      }
    };
  }
}
