<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bylaw</groupId>
    <artifactId>bylaw-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <!-- Apart from the starter's own tests, whose applications these libraries would change. -->
  <artifactId>stack-tests</artifactId>
  <description>Tests of the starter on WebFlux beside Spring MVC, behind both gateways, and from Kotlin</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The one that Spring Boot manages. -->
    <kotlin.version>2.4.21</kotlin.version>
    <!-- BlockHound adds methods to the JDK's classes. -->
    <test.agents>-Xshare:off -XX:+EnableDynamicAgentLoading --enable-native-access=ALL-UNNAMED -XX:+AllowRedefinitionToAddDeleteMethods</test.agents>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bylaw</groupId>
      <artifactId>policy-spring-boot-starter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webflux</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security-oauth2-resource-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webflux-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-starter-gateway-server-webflux</artifactId>
      <version>${spring-cloud-gateway.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-gateway-server-webmvc</artifactId>
      <version>${spring-cloud-gateway.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-starter-mcp-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>mcp-spring-webflux</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-reflect</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlinx</groupId>
      <artifactId>kotlinx-coroutines-reactor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor.tools</groupId>
      <artifactId>blockhound</artifactId>
      <version>1.0.19.RELEASE</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The module has no classes of its own to pack. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>${kotlin.version}</version>
        <dependencies>
          <dependency>
            <groupId>org.jetbrains.kotlin</groupId>
            <artifactId>kotlin-maven-allopen</artifactId>
            <version>${kotlin.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <goals>
              <goal>test-compile</goal>
            </goals>
            <configuration>
              <sourceDirs>
                <sourceDir>src/test/kotlin</sourceDir>
                <sourceDir>src/test/java</sourceDir>
              </sourceDirs>
              <jvmTarget>${maven.compiler.release}</jvmTarget>
              <compilerPlugins>
                <plugin>spring</plugin>
              </compilerPlugins>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
      </plugin>
      <!-- The last of the modules that test the integrations. JaCoCo's plugin can check only one module. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <dependencies>
          <dependency>
            <groupId>org.jacoco</groupId>
            <artifactId>org.jacoco.ant</artifactId>
            <version>${jacoco.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>coverage</id>
            <phase>verify</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${quick}</skip>
              <target unless="skipTests">
                <taskdef name="report" classname="org.jacoco.ant.ReportTask"/>
                <report>
                  <executiondata>
                    <fileset dir=".." includes="integrations/*/target/jacoco.exec policy-spring-boot-starter/target/jacoco.exec ${project.artifactId}/target/jacoco.exec"/>
                  </executiondata>
                  <structure name="The integrations and the starter">
                    <classfiles>
                      <fileset dir=".." includes="integrations/*/target/classes/** policy-spring-boot-starter/target/classes/**"/>
                    </classfiles>
                    <sourcefiles encoding="UTF-8">
                      <dirset dir=".." includes="integrations/*/src/main/java policy-spring-boot-starter/src/main/java"/>
                    </sourcefiles>
                  </structure>
                  <html destdir="target/site/jacoco"/>
                  <csv destfile="target/site/jacoco/jacoco.csv"/>
                  <check>
                    <rule>
                      <limit counter="LINE" minimum="${coverage.lines}"/>
                      <limit counter="BRANCH" minimum="${coverage.branches}"/>
                      <limit counter="METHOD" minimum="${coverage.methods}"/>
                    </rule>
                  </check>
                </report>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
