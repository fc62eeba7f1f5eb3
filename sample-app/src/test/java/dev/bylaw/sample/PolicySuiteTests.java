package dev.bylaw.sample;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.test.PolicySuites;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class PolicySuiteTests {

  @TestFactory
  Stream<DynamicNode> policies(@Autowired PolicyLoader loader) {
    return PolicySuites.at("classpath:policy-tests/").failOnUnreached().run(loader);
  }
}
