<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>occam</groupId>
    <artifactId>occam-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>occam-integrations</artifactId>
  <packaging>pom</packaging>
  <description>What the modules for other frameworks share.</description>

  <modules>
    <module>spark</module>
    <module>spark-oldest</module>
    <module>tribuo</module>
    <module>nd4j</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-pipeline</artifactId>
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

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <compileSourceRoots>
                  <root>${project.build.testSourceDirectory}</root>
                  <root>${project.basedir}/../src/test/java</root>
                </compileSourceRoots>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <!-- The manual's examples write files where they run. -->
            <workingDirectory>${project.build.directory}/scratch</workingDirectory>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
