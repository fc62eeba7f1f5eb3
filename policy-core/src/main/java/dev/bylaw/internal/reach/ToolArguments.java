package dev.bylaw.internal.reach;

import static dev.bylaw.internal.shell.Word.COMPUTED_PART;

import java.io.File;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Finds the files and hosts among a tool's arguments by the arguments' names, for restrictions
 * alone.
 */
final class ToolArguments {
  private static final int MAX_DEPTH = 16;
  private static final List<String> HERE = List.of("");

  private static final Pattern NAMES_FILE =
      Pattern.compile(
          "(?:\\A|[_-]|(?<=[a-z])(?=[A-Z]))(?i:(?:file|path|dir|work)?(?:path|file|dir|directory|directories|folder)(?:[_-]?name)?s?|cwd)\\z");
  private static final Pattern MAY_NAME_FILE =
      Pattern.compile(
          "(?i)(?:source|src|destination|dest|dst|target|from|to|input|output|location|uri|url|glob|include|attachment)s?");
  private static final Pattern NAMES_HOST = Pattern.compile("(?i)(?:url|uri|host|hostname)s?");
  private static final Pattern UNRESOLVED = Pattern.compile("[~$%]|[^/]*:");

  private ToolArguments() {}

  static void read(Map<String, ?> arguments, Reach reach) {
    read("", arguments, 0, reach);
  }

  private static void read(String name, @Nullable Object value, int depth, Reach reach) {
    if (depth > MAX_DEPTH) {
      reach.places.add(Place.ANYWHERE);
    } else if (value instanceof CharSequence
        || value instanceof Path
        || value instanceof File
        || value instanceof URI) {
      text(name, value.toString(), reach);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, inner) -> read(String.valueOf(key), inner, depth + 1, reach));
    } else if (value instanceof Collection<?> items) {
      items.forEach(item -> read(name, item, depth + 1, reach));
    } else if (value instanceof Object[] items) {
      read(name, Arrays.asList(items), depth, reach);
    }
  }

  private static void text(String name, String text, Reach reach) {
    if (NAMES_HOST.matcher(name).matches()) {
      String host = Hosts.ofUrl(text);
      reach.anyHost |= host == null;
      Optional.ofNullable(host).ifPresent(reach.hosts::add);
    }
    boolean file = NAMES_FILE.matcher(name).find();
    if (!file && !MAY_NAME_FILE.matcher(name).matches()) {
      return;
    }
    String path = text.strip().replace('\\', '/').replace(COMPUTED_PART, "/");
    if (path.regionMatches(true, 0, "file:", 0, 5)) {
      file = true;
      path = decoded(path);
    } else if (!file && path.contains("://")) {
      return;
    }
    path = UNRESOLVED.matcher(path).lookingAt() ? COMPUTED_PART + "/" + path : path;
    if (file) {
      reach.add(path, HERE, true);
    } else {
      reach.mention(path, HERE);
    }
  }

  private static String decoded(String url) {
    try {
      return StringUtils.uriDecode(url, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException _) {
      return url;
    }
  }
}
