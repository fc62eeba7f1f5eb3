package dev.bylaw.spring.http;

import java.util.Locale;

/** Tells a form by its content type, as the most lenient server would. */
public final class FormTypes {

  private FormTypes() {}

  /** Whether some server could take a body of this type for a form. */
  public static boolean isForm(String contentType) {
    return isMultipart(contentType)
        || contentType.toLowerCase(Locale.ROOT).contains("x-www-form-urlencoded");
  }

  /** Whether it could take it for one in several parts. */
  public static boolean isMultipart(String contentType) {
    return contentType.toLowerCase(Locale.ROOT).contains("multipart/");
  }
}
