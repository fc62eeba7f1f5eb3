package dev.bylaw.spring.internal.reload;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class ReloadAutoConfiguration {}
