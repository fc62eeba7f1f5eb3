package dev.bylaw.spring.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.web.util.HtmlUtils.htmlEscape;

import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** The page for a user without rights. It loads nothing, since that would be refused as well. */
final class RefusalPage {

  private static final String STYLE =
      ":root{color-scheme:light dark;font:1rem/1.5 system-ui,sans-serif}"
          + "main{max-width:32rem;margin:18vh auto 0;padding:0 1.5rem}h1{font-size:1.5rem}"
          + "button{padding:.5rem 1rem;font:inherit}";

  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>No access · Bylaw</title>
      <style nonce="%s">%s</style>
      <main>
      <h1>You may not use the console</h1>
      <p>The policies do not give your account access. Ask an administrator to allow you
      <code>console:read</code> and the console's path, or sign in as somebody else.</p>
      %s
      </main>
      </html>
      """;

  private RefusalPage() {}

  static ConsoleResponse of(@Nullable String signOut, Map<String, String> csrf) {
    String nonce = UUID.randomUUID().toString();
    String page = PAGE.formatted(nonce, STYLE, signOut != null ? form(signOut, csrf) : "");
    return ConsoleResponse.of(
        HttpStatus.FORBIDDEN, MediaType.TEXT_HTML, page, "'nonce-" + nonce + "'");
  }

  private static String form(String action, Map<String, String> fields) {
    String hidden =
        fields.entrySet().stream()
            .map(it ->
                "<input type=\"hidden\" name=\"%s\" value=\"%s\">"
                    .formatted(escape(it.getKey()), escape(it.getValue())))
            .collect(Collectors.joining());
    return "<form method=\"post\" action=\"%s\">%s<button>Sign out</button></form>"
        .formatted(escape(action), hidden);
  }

  private static String escape(String text) {
    return htmlEscape(text, UTF_8.name());
  }
}
