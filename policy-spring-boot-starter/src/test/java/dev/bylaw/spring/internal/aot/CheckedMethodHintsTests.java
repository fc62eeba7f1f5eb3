package dev.bylaw.spring.internal.aot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

import dev.bylaw.spring.PolicyCheck;
import org.junit.jupiter.api.Test;
import org.springframework.aot.generate.GenerationContext;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;

class CheckedMethodHintsTests {

  @Test
  void anImageSeesACheckThatNoBeansTypeShowsAndWhatItLooksUp() {
    DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
    AutoConfigurationPackages.register(beans, getClass().getPackageName());
    beans.registerBeanDefinition("parcels", new RootBeanDefinition(Parcels.class));
    RuntimeHints hints = new RuntimeHints();
    GenerationContext generation = mock();
    when(generation.getRuntimeHints()).thenReturn(hints);

    new CheckedMethodHints().processAheadOfTime(beans).applyTo(generation, mock());

    assertThat(hints)
        .matches(reflection().onMethodInvocation(Shipping.class, "ship"))
        .matches(reflection().onMethodInvocation(Parcels.class, "find"))
        .matches(reflection().onMethodInvocation(Parcel.class, "owner"))
        .matches(reflection().onMethodInvocation(Parcels.class, "purge").negate());
  }

  public record Parcel(String owner) {}

  public interface Parcels {
    Parcel find(long id);

    void purge();
  }

  public static class Shipping {
    @PolicyCheck(action = "depot:use")
    @PolicyCheck(action = "parcel:ship", resource = "@parcels.find(#id)")
    public void ship(long id) {}
  }
}
