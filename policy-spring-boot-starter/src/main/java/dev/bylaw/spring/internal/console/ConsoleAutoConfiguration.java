package dev.bylaw.spring.internal.console;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class ConsoleAutoConfiguration {}
