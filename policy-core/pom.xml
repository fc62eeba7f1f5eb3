<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>policy-core</artifactId>
  <description>The Bylaw engine, usable without Spring Boot</description>

  <properties>
    <!-- Every stated limit must hold in this heap. -->
    <test.heap>-Xmx512m</test.heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-expression</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-web</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <!-- A policy's author writes regexes by design, so compiling one is no finding. -->
            <jazzer.disabled_hooks>com.code_intelligence.jazzer.sanitizers.RegexInjection</jazzer.disabled_hooks>
          </systemPropertyVariables>
        </configuration>
      </plugin>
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

  <profiles>
    <!-- Mutation tests of the code that decides: mvn -Dquick -Pmutation -pl policy-core test-compile pitest:mutationCoverage -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>
                <param>dev.bylaw.internal.condition.*</param>
                <param>dev.bylaw.internal.path.*</param>
                <param>dev.bylaw.internal.regex.*</param>
                <param>dev.bylaw.internal.statement.*</param>
                <param>dev.bylaw.internal.tool.*</param>
                <param>dev.bylaw.load.LocalBuckets*</param>
              </targetClasses>
              <!-- These only load policies or report on them. -->
              <excludedClasses>
                <param>*Reader</param>
                <param>*Reader$*</param>
                <param>*.CrossChecks</param>
                <param>*.ShadowedAllows</param>
              </excludedClasses>
              <targetTests>
                <param>dev.bylaw.*</param>
              </targetTests>
              <excludedTestClasses>
                <param>*FuzzTests</param>
                <param>*LayoutTests</param>
                <param>*LimitTests</param>
                <param>*FileTests</param>
                <param>dev.bylaw.internal.command.*</param>
                <param>dev.bylaw.schema.*</param>
              </excludedTestClasses>
              <!-- Each mutant that survives runs every generated case. -->
              <jvmArgs>
                <arg>-Dbylaw.cases=6000</arg>
                <arg>-Xmx512m</arg>
              </jvmArgs>
              <threads>2</threads>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
