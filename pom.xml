<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>dev.stockade</groupId>
  <artifactId>stockade</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Stockade</name>
  <description>Flash-sale checkout that never oversells.</description>

  <modules>
    <module>infra/launcher</module>
    <module>libs/test-stores</module>
    <module>libs/distributed-lock-spring-boot-starter</module>
    <module>libs/service-support</module>
    <module>libs/contracts</module>
    <module>inventory-service</module>
    <module>cart-service</module>
    <module>order-service</module>
    <module>web-ui</module>
    <module>gateway</module>
    <module>system-tests/baselines</module>
    <module>system-tests</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <spring-cloud.version>2026.0.0</spring-cloud.version>
    <redisson.version>4.8.0</redisson.version>
    <archunit.version>1.5.1</archunit.version>
    <jqwik.version>1.9.3</jqwik.version>
    <!-- The last release that runs on JDK 17. -->
    <error-prone.version>2.42.0</error-prone.version>
    <nullaway.version>0.14.4</nullaway.version>
    <error-prone.options>-XepDisableWarningsInGeneratedCode</error-prone.options>
    <!-- Otherwise a service whose own classes have not changed keeps the old libraries and pages in its jar. -->
    <maven.jar.forceCreation>true</maven.jar.forceCreation>
    <!-- Test JVMs are short-lived, so they start faster without the optimising compiler. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:auto</argLine>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.cloud</groupId>
        <artifactId>spring-cloud-dependencies</artifactId>
        <version>${spring-cloud.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.stockade</groupId>
        <artifactId>launcher</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stockade</groupId>
        <artifactId>test-stores</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stockade</groupId>
        <artifactId>distributed-lock-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stockade</groupId>
        <artifactId>service-support</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stockade</groupId>
        <artifactId>contracts</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.redisson</groupId>
        <artifactId>redisson</artifactId>
        <version>${redisson.version}</version>
      </dependency>
      <dependency>
        <groupId>org.redisson</groupId>
        <artifactId>redisson-spring-boot-starter</artifactId>
        <version>${redisson.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-csv</artifactId>
        <version>1.14.1</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>${archunit.version}</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>${jqwik.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
  </build>

  <profiles>
    <!-- Formatter, linter and null checks. -Dquick leaves them out, for a build that only has to run. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>docs/example/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <showWarnings>true</showWarnings>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne ${error-prone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.stockade</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne ${error-prone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=dev.stockade</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Builds the services without testing them; system-tests then runs its drills. -->
    <profile>
      <id>faults</id>
      <properties>
        <skipTests>true</skipTests>
        <skipITs>true</skipITs>
        <failsafe.failIfNoSpecifiedTests>false</failsafe.failIfNoSpecifiedTests>
      </properties>
    </profile>
    <!-- Builds everything, and runs the benchmark instead of the tests. See docs/performance.md. -->
    <profile>
      <id>benchmark</id>
      <properties>
        <skipTests>true</skipTests>
        <skipITs>true</skipITs>
      </properties>
    </profile>
  </profiles>
</project>
