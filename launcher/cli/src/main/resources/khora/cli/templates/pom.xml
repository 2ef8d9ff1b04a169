<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>@PACKAGE@</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1.0.0</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- With a fixed time in the jar, the same sources give the same bytes. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <!-- Where Khora is installed. On another machine, change it here or build with -Dkhora.home=FOLDER. -->
    <khora.home>@HOME@</khora.home>@GAME_JAR@
    <!-- Each build of Khora has a version of its own, so this range finds the one that is installed. -->
    <khora.version>[@VERSION@,)</khora.version>
    <khora.repository>file:${khora.home}/repository</khora.repository>
    <!-- The JDK that compiles and tests if Maven itself runs on one before 25. -->
    <khora.jdk>${khora.home}/runtime</khora.jdk>
  </properties>

  <repositories>
    <repository>
      <id>khora</id>
      <url>${khora.repository}</url>
      <releases>
        <updatePolicy>always</updatePolicy>
        <checksumPolicy>ignore</checksumPolicy>
      </releases>
    </repository>@PLUGIN_REPOSITORY@
  </repositories>

  <!-- A library that you add without a scope goes into your jar. A plugin that you add as "provided" must run beside it. -->
  <dependencies>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-api</artifactId>
      <version>${khora.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-simd</artifactId>
      <version>${khora.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.20</version>
      <scope>provided</scope>
    </dependency>@GAME_DEPENDENCY@@PLUGIN_DEPENDENCIES@
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-engine</artifactId>
      <version>${khora.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <!-- Writes a column for each @ComponentData record. -->
          <annotationProcessorPaths>
            <path>
              <groupId>khora</groupId>
              <artifactId>khora-codegen</artifactId>
              <version>${khora.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <!-- Makes the jar an OSGi bundle, before the tests, so that they can run it. -->
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.4.0</version>
        <extensions>true</extensions>
        <dependencies>
          <dependency>
            <groupId>khora</groupId>
            <artifactId>khora-bnd</artifactId>
            <version>@VERSION@</version>
            <scope>system</scope>
            <systemPath>${khora.home}/repository/tools/khora-bnd.jar</systemPath>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>bundle</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <bnd>
                -plugin: khora.bnd.KhoraBundle
                Bundle-SymbolicName: ${project.groupId}.${project.artifactId}@HEADERS@
              </bnd>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>khora-built-in-a-checkout</id>
      <activation>
        <file>
          <exists>${khora.home}/jdk</exists>
        </file>
      </activation>
      <properties>
        <khora.jdk>${khora.home}/jdk</khora.jdk>
      </properties>
    </profile>
    <profile>
      <id>maven-on-an-older-jdk</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <properties>
        <maven.compiler.fork>true</maven.compiler.fork>
        <maven.compiler.executable>${khora.jdk}/bin/javac</maven.compiler.executable>
        <jvm>${khora.jdk}/bin/java</jvm>
        <!-- Khora's runtime has Khora's modules built in. The tests are to use the dependencies above instead. -->
        <argLine>--limit-modules java.se,jdk.charsets,jdk.compiler,jdk.httpserver,jdk.incubator.vector,jdk.localedata,jdk.management.jfr,jdk.naming.dns,jdk.net,jdk.security.auth,jdk.unsupported,jdk.zipfs</argLine>
      </properties>
    </profile>
  </profiles>
</project>
