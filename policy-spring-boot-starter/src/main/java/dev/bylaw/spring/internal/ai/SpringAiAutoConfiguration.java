package dev.bylaw.spring.internal.ai;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class SpringAiAutoConfiguration {}
