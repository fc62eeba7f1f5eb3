package dev.bylaw.spring.internal.autoconfigure;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class PolicyAutoConfiguration {}
