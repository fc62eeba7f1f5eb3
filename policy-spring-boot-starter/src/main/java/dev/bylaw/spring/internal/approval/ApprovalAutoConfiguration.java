package dev.bylaw.spring.internal.approval;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class ApprovalAutoConfiguration {}
