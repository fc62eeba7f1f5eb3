package dev.bylaw.benchmarks;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import dev.bylaw.Request;
import dev.bylaw.benchmarks.RouteWorkload.Input;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.servlet.Routing;
import dev.bylaw.spring.servlet.ServletRequestView;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;

/** {@code PolicyAuthorizationManager} on 1,000 routes, with one feature added at a time. */
@SuppressWarnings("NullAway.Init")
public class FeatureBenchmark extends Timed {
  /** What is added. None of it changes an outcome. */
  public enum Feature {
    NOTHING(""),
    /** Spring Security's own publisher, which publishes the 30% that are denied. */
    AUTHORIZATION_EVENTS(""),
    /** Every decision is formatted and encoded as a log line, which then goes nowhere. */
    AUDIT_LOG(""),
    JWT_PRINCIPAL(""),
    LIMITER("condition: {rateLimiter: {permitsPerSecond: 100000000}}"),
    LIMITER_PER_CALLER(
        "condition: {groupedRateLimiter: {part: principal.id, permitsPerSecond: 100000}}"),
    TEMPLATES(
        "statements: [{effect: deny, action: ['/*/#{principal.id}/**', '/*/*/#{tenantId}/**']}]"),
    PARTIAL_TEMPLATES("statements: [{effect: deny, action: '/*/u-#{principal.id}/**'}]"),
    WILDCARDS(
        "statements: [{effect: deny, action: ['/**', '/*/**', '/*/*/**', '/*/*/*/**'], condition: \"hasRole('banned')\"}]"),
    SEGMENT_GLOBS("statements: [{effect: deny, action: ['/*/*.bak/**', '/*/*/*.tmp']}]"),
    /** The kinds of pattern that Spring's own PathPattern matches, here on every request. */
    REGEX_VARIABLES_AND_LEADING_WILDCARDS(
        "statements: [{effect: deny, action: ['/**/*.tmp', '/*/{id:[0-9]+}/**']}]");

    final String policy;

    Feature(String policy) {
      this.policy = policy;
    }
  }

  @Param public Feature feature;

  private List<Input> inputs;
  private IntPredicate decider;

  @Setup
  public void prepare() {
    RouteWorkload workload = RouteWorkload.of(1000);
    String policies = workload.policy() + "---\nid: feature\n" + feature.policy;
    ApplicationContext context = Applications.withoutServer(policies);
    PolicyAuthorizationManager manager = context.getBean(PolicyAuthorizationManager.class);
    inputs = workload.inputs();
    decider =
        ServletInputs.of(
                workload,
                feature == Feature.JWT_PRINCIPAL ? ServletInputs::jwt : ServletInputs::password)
            .decidedBy(manager);
    if (feature == Feature.AUDIT_LOG) {
      logEverything((Logger) LoggerFactory.getLogger("policy.audit"));
    }
    if (feature == Feature.AUDIT_LOG || feature == Feature.AUTHORIZATION_EVENTS) {
      decider = ServletInputs.of(workload, ServletInputs::password).decidedBy(reporting(context));
    }
  }

  /** Decides, audits and publishes each request, as the starter's filter does. */
  private static PolicyAuthorizationManager reporting(ApplicationContext context) {
    PolicyEnforcer enforcer = context.getBean(PolicyEnforcer.class);
    Callers callers = context.getBean(Callers.class);
    Routing routing = context.getBean(Routing.class);
    return (sender, secured) -> {
      Request sent = new ServletRequestView(secured.getRequest(), routing);
      Verdict verdict =
          enforcer.authorize(
              callers.ofRequest(sender.get(), sent),
              new Attempt.OfRequest(sent, secured.getRequest(), List.of(sent)));
      return new PolicyResult(verdict.decision(), verdict instanceof Verdict.Granted);
    };
  }

  private static void logEverything(Logger logger) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(logger.getLoggerContext());
    encoder.setPattern("%d %level %logger %msg%n");
    encoder.start();
    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    appender.setContext(logger.getLoggerContext());
    appender.setEncoder(encoder);
    appender.setOutputStream(OutputStream.nullOutputStream());
    appender.start();
    logger.addAppender(appender);
    logger.setAdditive(false);
    logger.setLevel(Level.DEBUG);
  }

  @Benchmark
  public boolean decide() {
    int i = next();
    return agree(decider.test(i), inputs.get(i).allowed(), i);
  }
}
