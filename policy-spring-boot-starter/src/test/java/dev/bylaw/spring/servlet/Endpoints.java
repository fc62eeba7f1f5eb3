package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyGuard;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.ModelAndView;

/** The handlers behind the servers of these tests. */
@RestController
class Endpoints {
  private final PolicyGuard guard;

  Endpoints(PolicyGuard guard) {
    this.guard = guard;
  }

  @RequestMapping({"/public/hello", "/orders", "/limited", "/unlisted", "/office", "/search"})
  String hello() {
    return "hello";
  }

  @RequestMapping({"/admin", "/admin/", "/admin/secret"})
  String secret() {
    return "classified";
  }

  @GetMapping("/users/{id}")
  String user(@PathVariable String id) {
    return id;
  }

  @GetMapping("/public/fail")
  String fail() {
    throw new IllegalStateException("as the test expects");
  }

  @GetMapping("/public/async")
  Callable<String> async() {
    return () -> "later";
  }

  @GetMapping("/public/dispatch")
  void dispatch(@RequestParam String to, HttpServletRequest request) {
    request.startAsync().dispatch(to);
  }

  @GetMapping("/public/forward")
  ModelAndView forward(@RequestParam String to) {
    return new ModelAndView("forward:" + to);
  }

  @GetMapping("/public/include")
  void include(@RequestParam String to, HttpServletRequest request, HttpServletResponse response)
      throws Exception {
    request.getRequestDispatcher(to).include(request, response);
  }

  @GetMapping("/public/decision")
  String decision(
      @RequestAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE) Decision decision) {
    return decision.verifyContext().statement().name()
        + " "
        + guard.currentDecision().orElseThrow().by();
  }

  @GetMapping("/public/action/{name}")
  String action(@PathVariable String name) {
    return guard.check(name, null).by();
  }

  @PolicyCheck
  @GetMapping("/public/tool")
  String deploy(HttpServletRequest request) {
    return "deployed";
  }

  @CrossOrigin("https://shop.example")
  @RequestMapping(
      path = "/cors",
      method = {RequestMethod.PUT, RequestMethod.OPTIONS})
  String cors() {
    return "classified";
  }

  /** A second servlet, which answers every method with a fixed text. */
  static ServletRegistrationBean<HttpServlet> servlet(String mapping, String text) {
    HttpServlet servlet =
        new HttpServlet() {
          @Override
          protected void service(HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            response.getWriter().write(text);
          }
        };
    ServletRegistrationBean<HttpServlet> registration =
        new ServletRegistrationBean<>(servlet, mapping);
    registration.setName(text);
    return registration;
  }
}
