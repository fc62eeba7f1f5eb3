<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <!--
    The starter depends on all of these, so that no guard can go missing. Whatever else a module
    declares reaches every application, and is therefore optional unless every application needs it.
  -->
  <artifactId>bylaw-integrations</artifactId>
  <packaging>pom</packaging>
  <description>Bylaw for Spring and its libraries, without Spring Boot</description>

  <modules>
    <module>policy-spring</module>
    <module>policy-spring-config</module>
    <module>policy-spring-servlet</module>
    <module>policy-spring-webflux</module>
    <module>policy-spring-gateway</module>
    <module>policy-spring-console</module>
    <module>policy-spring-ai</module>
    <module>policy-spring-data</module>
    <module>policy-spring-jdbc</module>
    <module>policy-spring-redis</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
