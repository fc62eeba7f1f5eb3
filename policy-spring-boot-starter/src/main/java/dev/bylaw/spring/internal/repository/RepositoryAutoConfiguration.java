package dev.bylaw.spring.internal.repository;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class RepositoryAutoConfiguration {}
