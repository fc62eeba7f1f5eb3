package dev.bylaw.stacks;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyCheck;
import java.time.Duration;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Handlers that both stacks can serve. */
@RestController
class Shop {

  record Order(int total) {}

  record Doc(String id, String owner) {}

  record Profile(String role, String name) {}

  @GetMapping({
    "/hello",
    "/admin",
    "/admin/users",
    "/limited",
    "/office",
    "/sorry",
    "/internal/keys",
    "/gold"
  })
  String page() {
    return "page";
  }

  @GetMapping("/users/{id}")
  String user(@PathVariable String id) {
    return id;
  }

  @GetMapping("/quotes/{total}")
  @PolicyCheck(action = "order:quote", resource = "#order")
  String quote(Order order) {
    return "Quoted " + order.total();
  }

  @PostMapping("/quotes")
  @PolicyCheck(action = "order:quote", resource = "#order")
  String quoteBody(@RequestBody Order order) {
    return "Quoted " + order.total();
  }

  @GetMapping("/docs/{owner}")
  @PolicyCheck(action = "doc:read", resource = "#result", notFound = true)
  Doc doc(@PathVariable String owner) {
    return new Doc("1", owner);
  }

  @GetMapping("/later/{owner}")
  @PolicyCheck(action = "doc:read", resource = "#result", notFound = true)
  Mono<Doc> later(@PathVariable String owner) {
    return Mono.just(new Doc("1", owner)).delayElement(Duration.ofMillis(5));
  }

  @PostMapping("/profile")
  String profile(@ModelAttribute Profile profile) {
    return profile.role() + " " + profile.name();
  }

  @PostMapping("/share")
  @PolicyCheck(action = "doc:share")
  String share(@ModelAttribute Profile profile) {
    return profile.role();
  }

  @CrossOrigin("https://app.example")
  @DeleteMapping("/admin/users")
  void purge() {
    throw new AssertionError("No preflight may get here");
  }

  @GetMapping("/broken")
  String broken() {
    throw new IllegalStateException("broken on purpose");
  }

  @GetMapping("/why")
  String why(@RequestAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE) Decision decision) {
    return decision.by();
  }
}
