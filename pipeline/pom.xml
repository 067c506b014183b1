<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>occam</groupId>
    <artifactId>occam-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>occam-pipeline</artifactId>
  <description>The front door: a table in, a fitted model out.</description>

  <properties>
    <test.jvm />
    <module.name>occam.pipeline</module.name>
    <test.parallel>true</test.parallel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-sampling</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-core</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-selection</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-multilevel</artifactId>
    </dependency>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-vector</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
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
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-client-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
