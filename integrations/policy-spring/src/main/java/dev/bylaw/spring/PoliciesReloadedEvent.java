package dev.bylaw.spring;

import dev.bylaw.model.PolicySet;
import org.springframework.context.ApplicationEvent;

/** Published once a reload has put other policies in force on this instance. */
public final class PoliciesReloadedEvent extends ApplicationEvent {

  private static final long serialVersionUID = 1L;

  /** Creates an event whose source is the new policies' description. */
  public PoliciesReloadedEvent(PolicySet policies) {
    super(policies);
  }
}
