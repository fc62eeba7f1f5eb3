package dev.bylaw.spring.jdbc;

import org.springframework.util.ClassUtils;

/** What can be asked about JDBC without loading any class that needs it. */
public final class JdbcSupport {
  /** Whether {@link Database} can be used. */
  public static final boolean PRESENT =
      isPresent("org.springframework.boot.jdbc.DataSourceUnwrapper");

  /** How to get a database. */
  public static final String REMEDY =
      "Add spring-boot-starter-jdbc and a DataSource: the only one, a primary one, or one named "
          + Database.BEAN_NAME
          + ".";

  private JdbcSupport() {}

  static boolean isPresent(String className) {
    return ClassUtils.isPresent(className, JdbcSupport.class.getClassLoader());
  }
}
