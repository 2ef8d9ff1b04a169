<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>khora</groupId>
    <artifactId>khora-plugins</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>khora.tilemap</artifactId>
  <name>Khora tile maps</name>

  <properties>
    <bundle.headers>
      Export-Package: khora.tilemap;-noimport:=true
    </bundle.headers>
  </properties>
</project>
