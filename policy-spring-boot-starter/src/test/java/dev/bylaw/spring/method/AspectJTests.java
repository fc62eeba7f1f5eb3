package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.testing.Contexts;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The guard needs no AspectJ, and goes ahead of the aspects of an application that has it. */
class AspectJTests {

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void withoutItsJarsTheCheckKeepsItsPlaceAmongOtherAdvice() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!Path.of(entry).getFileName().toString().contains("aspect")) {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    ClassLoader ours = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader bare =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(bare);
      assertThat(ClassUtils.isPresent("org.aspectj.weaver.Advice", bare)).isFalse();
      Class<?> copy = bare.loadClass(AdviceOrderTests.class.getName());
      List<Method> tests =
          Stream.of(AdviceOrderTests.class.getDeclaredMethods())
              .filter(method -> method.isAnnotationPresent(Test.class))
              .toList();
      assertThat(tests).isNotEmpty();
      for (Method test : tests) {
        Object instance = ReflectionUtils.accessibleConstructor(copy).newInstance();
        ReflectionTestUtils.invokeMethod(instance, test.getName());
        ReflectionTestUtils.invokeMethod(instance, "signOut");
      }
    } finally {
      Thread.currentThread().setContextClassLoader(ours);
    }
  }

  @Test
  void anAspectThatAnswersInTheMethodsPlaceCannotSkipTheCheck() {
    Contexts.with(
            "policy.policies: [{id: a, statements: [{action: 'order:list', condition: hasRole('SUPPORT')}]}]")
        .withUserConfiguration(Shortcut.class, Orders.class)
        .run(context -> {
          Orders orders = context.getBean(Orders.class);
          signIn("support", "ROLE_SUPPORT");
          assertThat(orders.list()).isEqualTo("from the aspect");
          signIn("customer");
          assertThatThrownBy(orders::list).isInstanceOf(PolicyDeniedException.class);
        });
  }

  @Aspect
  @Order(Ordered.HIGHEST_PRECEDENCE)
  static class Shortcut {
    @Around("execution(String dev.bylaw..AspectJTests.Orders.list())")
    String answer() {
      return "from the aspect";
    }
  }

  static class Orders {
    @PolicyCheck(action = "order:list")
    public String list() {
      return "from the method";
    }
  }
}
