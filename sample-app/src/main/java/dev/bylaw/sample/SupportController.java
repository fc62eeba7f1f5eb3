package dev.bylaw.sample;

import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The support agent's tools over plain HTTP. */
@RestController
@RequestMapping("/support")
class SupportController {
  private final SupportTools tools;

  SupportController(SupportTools tools) {
    this.tools = tools;
  }

  @GetMapping("/orders/{id}")
  Order lookUpOrder(@PathVariable long id) {
    return tools.lookUpOrder(id);
  }

  @PostMapping("/orders/{id}/refund")
  SupportTools.Refund refund(@PathVariable long id, @RequestParam int amount) {
    return tools.refund(id, amount);
  }

  @PostMapping("/exec")
  Map<String, String> exec(@RequestParam String command) {
    return Map.of("output", tools.exec(command));
  }
}
