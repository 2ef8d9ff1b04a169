<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>khora</groupId>
    <artifactId>khora-plugins</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>khora.render</artifactId>
  <name>Khora renderer</name>

  <dependencies>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-simd</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
