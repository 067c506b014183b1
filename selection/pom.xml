<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>occam</groupId>
    <artifactId>occam-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>occam-selection</artifactId>
  <description>Model priors, subset searches and model averaging.</description>

  <properties>
    <module.name>occam.selection</module.name>
    <test.jvm />
    <test.parallel>true</test.parallel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-client-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-sampling</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-datasets</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-data</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
