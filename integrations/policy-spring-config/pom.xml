<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-integrations</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>policy-spring-config</artifactId>
  <description>The settings under policy, and reading an application.yml without starting Spring Boot</description>

  <dependencies>
    <dependency>
      <groupId>dev.bylaw</groupId>
      <artifactId>policy-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
