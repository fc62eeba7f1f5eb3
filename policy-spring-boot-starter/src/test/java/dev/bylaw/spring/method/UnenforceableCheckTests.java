package dev.bylaw.spring.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.testing.Contexts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.http.ResponseEntity;
import org.springframework.web.context.request.async.DeferredResult;
import reactor.core.publisher.Mono;

/** An annotation that could not do its job fails the start, and names its method. */
class UnenforceableCheckTests {
  private static final String POLICIES =
      """
      policy.tools:
        catalog: [{name: shell, commandArgument: script}]
        policies:
          - id: tools
            rules:
              - {id: no-rm, match: {toolName: [exec, shell], commandPattern: rm}, action: deny}
              - {id: no-root, match: {toolName: start, condition: arguments.job.runAs == 'root'}, action: deny}
      """;

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(Private.class, "no proxy sees calls of a private method"),
        arguments(Static.class, "no proxy sees calls of a static method"),
        arguments(Final.class, "no proxy sees calls of a final method"),
        arguments(FinalUnderType.class, "no proxy sees calls of a final method"),
        arguments(UnknownName.class, "reads #odrer, which is no parameter. Use one of [order]."),
        arguments(BareName.class, "Write #order.id."),
        arguments(BadSyntax.class, "does not parse"),
        arguments(NoAction.class, "has a resource but no action"),
        arguments(NoResult.class, "reads #result, but the method has none"),
        arguments(EmptyMono.class, "reads #result, but the method has none"),
        arguments(Deferred.class, "cannot judge the content of a DeferredResult"),
        arguments(MonosInAList.class, "cannot judge the content of a Mono"),
        arguments(StreamParameter.class, "cannot judge the content of a Stream"),
        arguments(PartOfAFuture.class, "computes its resource from a CompletableFuture"),
        arguments(
            JavaName.class,
            "has no arguments.job.runAs for rule 'no-root'. Use the JSON name, 'run_as'."),
        arguments(TwoResults.class, "reads #result, which is also a parameter"),
        arguments(LateCommand.class, "takes its command from #result"),
        arguments(
            NoCommand.class,
            "has no command, though rule 'no-rm' judges the commands of tool 'exec'"),
        arguments(Renamed.class, "rule 'no-rm' for [exec] would never apply"),
        arguments(Competing.class, "competes with another"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void failsTheStartEvenForALazyBean(Class<?> bean, String problem) {
    Contexts.with(POLICIES)
        .withInitializer(context ->
            ((GenericApplicationContext) context)
                .registerBean(bean, definition -> definition.setLazyInit(true)))
        .run(context ->
            assertThat(NestedExceptionUtils.getMostSpecificCause(context.getStartupFailure()))
                .isInstanceOf(PolicySetupException.class)
                .hasMessageContaining(bean.getName() + ".run")
                .hasMessageContaining(problem));
  }

  @Test
  void theCatalogsCommandArgumentCountsAsACommand() {
    Contexts.with(POLICIES)
        .withBean(Catalogued.class)
        .run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void aBeanThatEscapesTheProxyFailsTheStart() {
    Contexts.with(POLICIES)
        .withBean("shell", Catalogued.class)
        .withBean(EarlyProcessor.class)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContaining(
                    "Bean 'shell' has @PolicyCheck methods, but was created too early"));
  }

  @Test
  void anAnnotationBehindABeansOwnProxyFailsTheStart() {
    Contexts.with(POLICIES)
        .withBean("job", Runnable.class, () -> (Runnable) new ProxyFactory(new Hidden()).getProxy())
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContaining("Bean 'job' is a proxy that hides the @PolicyCheck"));
  }

  static class Hidden implements Runnable {
    @Override
    @PolicyCheck(action = "a:b")
    public void run() {}
  }

  static class EarlyProcessor implements BeanPostProcessor, Ordered {
    EarlyProcessor(Catalogued unusedDependency) {}

    @Override
    public int getOrder() {
      return 0;
    }
  }

  static class Catalogued {
    @PolicyCheck
    void shell(String script) {}

    @PolicyCheck
    void exec(String cmd) {}
  }

  static class Private {
    @PolicyCheck
    @SuppressWarnings("UnusedMethod")
    private void run() {}
  }

  static class Static {
    @PolicyCheck
    static void run() {}

    void other() {}
  }

  static class Final {
    @PolicyCheck
    final void run() {}
  }

  @PolicyCheck
  static class FinalUnderType {
    final void run() {}
  }

  static class UnknownName {
    @PolicyCheck(action = "a:b", resource = "#odrer.id")
    void run(Object order) {}
  }

  static class BareName {
    @PolicyCheck(action = "a:b", resource = "order.id")
    void run(Object order) {}
  }

  static class BadSyntax {
    @PolicyCheck(action = "a:b", resource = "#order.")
    void run(Object order) {}
  }

  static class NoAction {
    @PolicyCheck(resource = "#order")
    void run(Object order) {}
  }

  static class NoResult {
    @PolicyCheck(action = "a:b", resource = "#result")
    void run() {}
  }

  static class EmptyMono {
    @PolicyCheck(action = "a:b", resource = "#result")
    Mono<Void> run() {
      return Mono.empty();
    }
  }

  static class Deferred {
    @PolicyCheck(action = "a:b", resource = "#result")
    DeferredResult<Object> run() {
      return new DeferredResult<>();
    }
  }

  static class MonosInAList {
    @PolicyCheck(action = "a:b", resource = "#result")
    ResponseEntity<List<Mono<Object>>> run() {
      return ResponseEntity.ok(List.of());
    }
  }

  static class StreamParameter {
    @PolicyCheck(action = "a:b", resource = "#orders")
    void run(Stream<Object> orders) {}
  }

  static class PartOfAFuture {
    @PolicyCheck(action = "a:b", resource = "#result.owner")
    CompletableFuture<Object> run() {
      return new CompletableFuture<>();
    }
  }

  record Job(@JsonProperty("run_as") String runAs) {}

  static class JavaName {
    @Tool(name = "start")
    @PolicyCheck
    void run(Job job) {}
  }

  static class TwoResults {
    @PolicyCheck(action = "a:b", resource = "#result")
    void run(Object result) {}
  }

  static class LateCommand {
    @PolicyCheck(command = "#result")
    void run() {}
  }

  static class NoCommand {
    @PolicyCheck(tool = "exec")
    void run(String line) {}
  }

  static class Renamed {
    @Tool(name = "exec")
    @PolicyCheck(tool = "other")
    void run(String command) {}
  }

  interface First {
    @PolicyCheck(action = "a:first")
    void run();
  }

  interface Second {
    @PolicyCheck(action = "a:second")
    void run();
  }

  static class Competing implements First, Second {
    @Override
    public void run() {}
  }
}
