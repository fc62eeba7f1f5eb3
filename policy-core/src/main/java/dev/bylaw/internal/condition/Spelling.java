package dev.bylaw.internal.condition;

import dev.bylaw.internal.support.IpAddress;
import java.util.List;

/** The ways in which a server takes different text of a request for the same value. */
enum Spelling {
  /** The text is the value. */
  ONE,

  /** Handlers may answer with or without a trailing slash. */
  PATH {
    @Override
    List<String> otherReadings(String path) {
      return path.length() > 1 && path.endsWith("/")
          ? List.of(path.substring(0, path.length() - 1))
          : List.of();
    }
  },

  /** Servers run the GET handler for HEAD. */
  METHOD {
    @Override
    List<String> otherReadings(String method) {
      return method.equals("HEAD") ? List.of("GET") : List.of();
    }
  },

  ADDRESS {
    @Override
    List<String> otherReadings(String text) {
      IpAddress address = text.indexOf(':') < 0 ? null : IpAddress.parse(text);
      return address == null ? List.of() : List.of(address.shortForm(), address.longForm());
    }
  },

  /** A path variable, parameter, header or cookie, which Spring converts to a handler's type. */
  CONVERTED {
    @Override
    List<String> otherReadings(String text) {
      return Conversions.of(text);
    }
  };

  /** What else the application may take the text for. The first, if any, is its usual spelling. */
  List<String> otherReadings(String text) {
    return List.of();
  }

  /** Whether there are other readings for a test of the whole value, or else for a search in it. */
  boolean isInDoubt(boolean whole) {
    return this != ONE && (whole || this != CONVERTED);
  }
}
