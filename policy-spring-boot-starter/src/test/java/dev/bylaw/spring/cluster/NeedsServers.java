package dev.bylaw.spring.cluster;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that start a database server or Redis, which {@code .ci/services} installs. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(named = "BYLAW_CLUSTER_TESTS", matches = "true")
public @interface NeedsServers {}
