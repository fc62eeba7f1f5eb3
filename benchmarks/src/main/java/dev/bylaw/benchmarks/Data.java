package dev.bylaw.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Real routes and commands from {@code ../shared/data} if it is there, and made-up ones if not. */
final class Data {
  private static final Path FOLDER = Path.of("..", "shared", "data");
  private static final List<String> NOUNS =
      List.of(
          "orders",
          "users",
          "teams",
          "invoices",
          "items",
          "events",
          "keys",
          "hooks",
          "labels",
          "notes",
          "reviews",
          "runs");

  record Route(String method, String pattern, String role) {}

  private Data() {}

  static boolean isReal() {
    return Files.isDirectory(FOLDER);
  }

  /** Routes spread over the whole API. Past its size, it repeats under {@code /v1}, {@code /v2}. */
  static List<Route> routes(int count) {
    List<Route> api = new ArrayList<>(isReal() ? realRoutes() : madeUpRoutes());
    Collections.shuffle(api, new Random(1));
    List<Route> routes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Route route = api.get(i % api.size());
      String version = i < api.size() ? "" : "/v" + i / api.size();
      routes.add(new Route(route.method(), version + route.pattern(), route.role()));
    }
    return routes;
  }

  /** Keeps the routes whose variables are whole segments, which every peer can express. */
  private static List<Route> realRoutes() {
    return lines("github-routes.tsv").stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .filter(row -> row[1].matches("(/([\\w.-]+|\\{\\w+}))+"))
        .map(row -> new Route(row[0], row[1], row[2]))
        .toList();
  }

  private static List<Route> madeUpRoutes() {
    List<Route> routes = new ArrayList<>();
    for (String outer : NOUNS) {
      for (String inner : NOUNS) {
        String list = "/" + outer + "/{id}/" + inner;
        Stream.of("GET", "POST").forEach(method -> routes.add(new Route(method, list, inner)));
        Stream.of("GET", "PUT", "PATCH", "DELETE")
            .forEach(method -> routes.add(new Route(method, list + "/{part}", inner)));
        routes.add(new Route("GET", list + "/{part}/history", outer));
      }
    }
    return routes;
  }

  /** As many commands as a workload has inputs. They are only ever matched. */
  static List<String> commands() {
    List<String> commands = new ArrayList<>(isReal() ? realCommands() : madeUpCommands());
    Collections.shuffle(commands, new Random(2));
    return commands.subList(0, Timed.INPUTS);
  }

  private static List<String> realCommands() {
    return lines("shell-commands.jsonl").stream()
        .map(line -> JsonMapper.shared().readTree(line).get("command").asString())
        .toList();
  }

  private static List<String> madeUpCommands() {
    List<String> shapes =
        List.of(
            "find . -name '*.%s' -mtime +%d -print",
            "grep -rn %s src | head -%d",
            "ls -l /srv/%s | tail -n %d",
            "git log --oneline -- %s | sed -n %dp",
            "tar czf %s-%d.tgz build && echo done",
            "cat %s.csv | cut -d, -f%d | sort | uniq -c",
            "sudo du -sh /var/%s/%d",
            "rm -rf /tmp/%s.%d");
    return IntStream.range(0, Timed.INPUTS)
        .mapToObj(i -> shapes.get(i % shapes.size()).formatted(NOUNS.get(i % NOUNS.size()), i))
        .toList();
  }

  private static List<String> lines(String file) {
    try {
      return Files.readAllLines(FOLDER.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
