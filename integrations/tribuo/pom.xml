<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>occam</groupId>
    <artifactId>occam-integrations</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>occam-tribuo</artifactId>
  <description>A feature selector and a trainer for Tribuo.</description>

  <properties>
    <module.name>occam.tribuo</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-core</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-selection</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-regression-core</artifactId>
      <version>${tribuo.version}</version>
      <scope>provided</scope>
    </dependency>
  <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-classification-core</artifactId>
      <version>${tribuo.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
