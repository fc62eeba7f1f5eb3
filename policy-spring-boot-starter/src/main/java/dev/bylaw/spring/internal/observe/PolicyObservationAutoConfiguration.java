package dev.bylaw.spring.internal.observe;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class PolicyObservationAutoConfiguration {}
