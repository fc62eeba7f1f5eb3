package dev.bylaw.spring.internal.report;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class ReportAutoConfiguration {}
