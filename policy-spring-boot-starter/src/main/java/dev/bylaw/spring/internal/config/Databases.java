package dev.bylaw.spring.internal.config;

import dev.bylaw.spring.jdbc.Database;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.jdbc.metadata.CompositeDataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.util.ClassUtils;

/** Finds the application's database. There is none without JDBC, or of several with no main one. */
public final class Databases {
  /** How to get a database. */
  public static final String REMEDY =
      "Add spring-boot-starter-jdbc and a DataSource: the only one, a primary one, or one named "
          + Database.BEAN_NAME
          + ".";

  private Databases() {}

  /** Returns the database that is the same for every caller: of a router, its default. */
  public static @Nullable Database find(ListableBeanFactory beans, String name) {
    return find(beans, name, false);
  }

  private static @Nullable Database find(ListableBeanFactory beans, String name, boolean byCaller) {
    if (!ClassUtils.isPresent(
        "org.springframework.boot.jdbc.DataSourceUnwrapper", Databases.class.getClassLoader())) {
      return null;
    }
    DataSource dataSource =
        beans.containsBean(Database.BEAN_NAME)
            ? beans.getBean(Database.BEAN_NAME, DataSource.class)
            : beans.getBeanProvider(DataSource.class).getIfUnique();
    if (dataSource == null) {
      return null;
    }
    DataSourcePoolMetadata pool =
        new CompositeDataSourcePoolMetadataProvider(
                beans.getBeanProvider(DataSourcePoolMetadataProvider.class).stream().toList())
            .getDataSourcePoolMetadata(dataSource);
    return new Database(dataSource, name, pool != null ? pool.getMax() : null, byCaller);
  }

  /** Like {@link #find}, but each transaction goes where its caller's own would. */
  public static @Nullable Database findByCaller(ListableBeanFactory beans, String name) {
    return find(beans, name, true);
  }
}
