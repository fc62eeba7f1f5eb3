package dev.bylaw.benchmarks;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Keeps WebFlux and Spring Cloud out of the applications that are timed without them. */
public final class OnlyWhatIsTimed implements AutoConfigurationImportFilter, EnvironmentAware {

  private String unwanted = "";

  @Override
  public void setEnvironment(Environment environment) {
    boolean reactive =
        "reactive".equals(environment.getProperty("spring.main.web-application-type"));
    unwanted = reactive ? ".*\\.tomcat\\..*" : ".*\\.(cloud|webflux|reactor|reactive)\\..*";
  }

  @Override
  public boolean[] match(@Nullable String[] names, AutoConfigurationMetadata metadata) {
    boolean[] wanted = new boolean[names.length];
    for (int i = 0; i < names.length; i++) {
      wanted[i] = !String.valueOf(names[i]).matches(unwanted);
    }
    return wanted;
  }
}
