package dev.bylaw.spring.redis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@WebMvcTest(
    properties = {
      "policy.rate-limit.store=redis",
      "policy.policies[0].id=api",
      "policy.policies[0].statements[0].action=/reports",
      "policy.policies[0].statements[0].condition.redisRateLimiter.permits=1",
      "policy.policies[0].statements[0].condition.redisRateLimiter.per=1d",
      "policy.policies[0].statements[0].condition.redisRateLimiter.strictFailure=true"
    })
class RedisSliceTests {
  @Autowired MockMvcTester mvc;

  @Test
  void aRedisLimiterCountsInMemory() {
    assertThat(mvc.get().uri("/reports")).hasStatusOk();
    assertThat(mvc.get().uri("/reports")).hasStatus(429);
  }

  @RestController
  static class Reports {
    @GetMapping("/reports")
    String reports() {
      return "none";
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Import(Reports.class)
  static class Slice {}
}
