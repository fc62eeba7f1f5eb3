package dev.bylaw.spring.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a {@link Shop} as curl would: with a password, and no cookie or token. */
public record Client(int port) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A response. */
  public record Reply(int status, String body) {
    public JsonNode json() {
      return JsonMapper.shared().readTree(body);
    }

    public String approvalId() {
      return json().required("approvalId").asString();
    }
  }

  public Reply get(String user, String path) throws IOException, InterruptedException {
    return send(request(user, path));
  }

  /** Headers come as names and values in turn. */
  public Reply post(String user, String path, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = request(user, path).POST(BodyPublishers.ofString(body));
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  public String origin() {
    return "http://" + Processes.LOOPBACK + ":" + port;
  }

  private HttpRequest.Builder request(String user, String path) {
    return HttpRequest.newBuilder(URI.create(origin() + path))
        .timeout(Duration.ofSeconds(30))
        .header("Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, "secret", UTF_8));
  }

  private static Reply send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
    return new Reply(response.statusCode(), response.body());
  }
}
