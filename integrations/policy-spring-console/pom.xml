<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-integrations</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>policy-spring-console</artifactId>
  <description>Bylaw's console</description>

  <dependencies>
    <dependency>
      <groupId>dev.bylaw</groupId>
      <artifactId>policy-spring-servlet</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jakarta.servlet</groupId>
      <artifactId>jakarta.servlet-api</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-webmvc</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-webflux</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
