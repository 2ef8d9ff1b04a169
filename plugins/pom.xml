<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>khora</groupId>
    <artifactId>khora-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>khora-plugins</artifactId>
  <name>Khora stock bundles</name>

  <packaging>pom</packaging>

  <modules>
    <module>audio</module>
    <module>battery</module>
    <module>cpu-pressure</module>
    <module>death-spiral</module>
    <module>engine-phase</module>
    <module>frame-time</module>
    <module>gpu-pressure</module>
    <module>inspector</module>
    <module>jvm-sensor</module>
    <module>layout-advisor</module>
    <module>linux-sensor</module>
    <module>memory-pressure</module>
    <module>oshi-sensor</module>
    <module>render</module>
    <module>stutter</module>
    <module>thermal</module>
    <module>tilemap</module>
    <module>trend</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>khora</groupId>
      <artifactId>khora-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
