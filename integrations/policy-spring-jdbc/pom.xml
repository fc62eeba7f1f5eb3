<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-integrations</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>policy-spring-jdbc</artifactId>
  <description>Keeps Bylaw's approvals and stored policies in a database</description>

  <dependencies>
    <dependency>
      <groupId>dev.bylaw</groupId>
      <artifactId>policy-spring</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
