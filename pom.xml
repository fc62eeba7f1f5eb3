<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.bylaw</groupId>
  <artifactId>bylaw-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Bylaw</name>
  <description>One embedded policy engine for HTTP requests, business actions and agents' tool calls</description>

  <modules>
    <module>policy-core</module>
    <module>policy-cli</module>
    <module>integrations</module>
    <module>policy-spring-boot-starter</module>
    <module>sample-app</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <spring-boot.version>4.2.0</spring-boot.version>
    <spring-ai.version>2.0.2</spring-ai.version>
    <jacoco.version>0.8.16</jacoco.version>
    <!-- The last release that runs on Java 17. -->
    <google-java-format.version>1.28.0</google-java-format.version>
    <!-- Lets one command from the root build the modules and run only the sample. -->
    <spring-boot.run.skip>true</spring-boot.run.skip>
    <!-- Tests are short-lived, so the optimising compiler costs more than it gains. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${test.heap} ${test.agents}</argLine>
    <!-- Every stated limit must hold in this heap. -->
    <test.heap>-Xmx512m</test.heap>
    <!-- Keeps the JVM from warning about the agents and native code of Jazzer, Mockito and Netty. -->
    <test.agents>-Xshare:off -XX:+EnableDynamicAgentLoading --enable-native-access=ALL-UNNAMED</test.agents>
    <!-- -Dquick skips the formatter, the linters, coverage and Javadoc. -->
    <quick>false</quick>
    <!-- The floor of core, and of the integrations and the starter together. -->
    <coverage.lines>85%</coverage.lines>
    <coverage.branches>80%</coverage.branches>
    <coverage.methods>95%</coverage.methods>
    <errorprone.options>-XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/generated.*</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.springframework.ai</groupId>
        <artifactId>spring-ai-bom</artifactId>
        <version>${spring-ai.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <groupId>org.springframework.boot</groupId>
          <artifactId>spring-boot-maven-plugin</artifactId>
          <version>${spring-boot.version}</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <googleJavaFormat>
                <version>${google-java-format.version}</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
        <!-- The libraries list the next three: core, the integrations and the starter. -->
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.3.1</version>
          <executions>
            <execution>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <skip>${quick}</skip>
            <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
            <doclint>all,-missing</doclint>
            <quiet>true</quiet>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.jacoco</groupId>
          <artifactId>jacoco-maven-plugin</artifactId>
          <version>${jacoco.version}</version>
          <configuration>
            <skip>${quick}</skip>
          </configuration>
          <executions>
            <execution>
              <id>measure</id>
              <goals>
                <goal>prepare-agent</goal>
              </goals>
              <configuration>
                <includes>
                  <include>dev.bylaw.*</include>
                </includes>
                <append>false</append>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Not built by default, since it downloads the engines that it compares with. -->
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
    <!-- The formatter uses the compiler's internals, so a newer JDK needs a newer release. -->
    <profile>
      <id>newer-jdk</id>
      <activation>
        <jdk>[21,)</jdk>
      </activation>
      <properties>
        <google-java-format.version>1.30.0</google-java-format.version>
      </properties>
    </profile>
    <!-- The formatter, Error Prone and NullAway. On unless -Dquick is given. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.2</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:WARN -XepOpt:NullAway:AnnotatedPackages=dev.bylaw -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
