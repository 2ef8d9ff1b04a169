<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>khora</groupId>
    <artifactId>khora-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>khora-ecs</artifactId>
  <name>Khora ECS</name>

  <properties>
    <test.forks>${test.forks.long}</test.forks>
    <test.jit>${test.jit.thorough}</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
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
    </plugins>
  </build>
</project>
