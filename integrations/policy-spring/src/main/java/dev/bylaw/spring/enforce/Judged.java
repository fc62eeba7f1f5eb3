package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;

/** A decision, with the one of several resources or readings that it is about. */
public record Judged(Call call, Decision decision) {}
