package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StepUpTests {
  private static final Instant NOW = Instant.parse("2027-01-01T12:00:00Z");
  private static final Instant HOUR_AGO = NOW.minusSeconds(3_600);

  private final PolicyEngine engine =
      Policies.loader(
              """
              id: p
              statements:
                - {action: admin, condition: hasRole('ADMIN') and hasAuthority('FACTOR_OTT')}
                - {action: pay, condition: authenticated}
                - {action: pay, effect: deny, condition: "not (now() - principal.factors.WEBAUTHN < duration('5m'))"}
                - {action: export, condition: "principal.attributes.auth_time + duration('10m') > now()"}
                - {action: sign, condition: "{'gold', 'silver'}.contains(principal.attributes.acr)"}
                - {action: wire, condition: "principal.attributes.acr == 'gold' and now() - principal.attributes.auth_time <= duration('1m')"}
                - {action: keys, condition: principal.attributes.amr.contains('mfa')}
                - {action: doc, condition: "permitted('admin', resource)"}
              """)
          .clock(InstantSource.fixed(NOW))
          .load();

  private static PolicyPrincipal.Builder caller() {
    return PolicyPrincipal.builder("u1")
        .factor("PASSWORD", HOUR_AGO)
        .attributes(Map.of("auth_time", HOUR_AGO.getEpochSecond(), "acr", "bronze"));
  }

  private Optional<StepUp> stepUp(PolicyPrincipal.Builder caller, String action) {
    return engine.stepUp(caller.build(), new Action(action, Map.of()));
  }

  private static StepUp factor(String authority, @Nullable Duration validFor) {
    return new StepUp(List.of(new StepUp.Factor(authority, validFor)), List.of(), null);
  }

  @Test
  void aMissingFactorIsNamedOnlyToThoseWhomItWouldLetIn() {
    assertThat(stepUp(caller().roles("ADMIN"), "admin")).contains(factor("FACTOR_OTT", null));
    assertThat(stepUp(caller().roles("ADMIN"), "doc")).contains(factor("FACTOR_OTT", null));
    assertThat(stepUp(caller(), "admin")).isEmpty();
    assertThat(stepUp(caller().roles("ADMIN").factor("OTT", HOUR_AGO), "admin")).isEmpty();
    assertThat(stepUp(PolicyPrincipal.builder(null), "pay")).isEmpty();
  }

  @Test
  void aStaleFactorComesWithItsAge() {
    assertThat(stepUp(caller().factor("WEBAUTHN", HOUR_AGO), "pay"))
        .contains(factor("FACTOR_WEBAUTHN", Duration.ofMinutes(5)));
    assertThat(stepUp(caller().factor("WEBAUTHN", NOW), "pay")).isEmpty();
  }

  @Test
  void aTokenIsToldWhichLevelsAndWhatAgeWouldDo() {
    assertThat(stepUp(caller(), "export"))
        .contains(new StepUp(List.of(), List.of(), Duration.ofMinutes(10)));
    assertThat(stepUp(caller(), "sign"))
        .contains(new StepUp(List.of(), List.of("gold", "silver"), null));
    assertThat(stepUp(caller(), "wire"))
        .contains(new StepUp(List.of(), List.of("gold"), Duration.ofMinutes(1)));
    assertThat(stepUp(caller(), "keys")).contains(new StepUp(List.of(), List.of(), null));
  }
}
