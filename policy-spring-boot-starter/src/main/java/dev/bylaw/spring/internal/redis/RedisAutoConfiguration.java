package dev.bylaw.spring.internal.redis;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class RedisAutoConfiguration {}
