<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>khora</groupId>
    <artifactId>khora-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <groupId>khora.examples</groupId>
  <artifactId>platformer</artifactId>
  <name>Khora example: a platform game</name>

  <properties>
    <!-- A project from "khora new" has these worked out from its classes and dependencies. -->
    <bundle.headers>
      Bundle-SymbolicName: khora.examples.platformer
      Khora-Game: khora.examples.platformer.Platformer
      Require-Bundle: khora.tilemap;bundle-version="[${project.version},1)"
    </bundle.headers>
    <test.agents>--enable-native-access=ALL-UNNAMED</test.agents>
  </properties>

  <dependencies>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora.tilemap</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-codegen</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-media</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>khora</groupId>
              <artifactId>khora-codegen</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
