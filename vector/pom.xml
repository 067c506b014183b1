<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>occam</groupId>
    <artifactId>occam-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>occam-vector</artifactId>
  <description>The hot loops in vector instructions.</description>

  <properties>
    <module.name>occam.vector</module.name>
    <!-- With a release named, javac hides the classes that an incubating module's own extend. -->
    <maven.compiler.release/>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <test.jvm>--add-modules jdk.incubator.vector</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>occam</groupId>
      <artifactId>occam-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- javac always warns of an incubating module. -->
          <failOnWarning>false</failOnWarning>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- Again with vectors of four numbers, on a machine whose own hold eight. -->
          <execution>
            <id>narrow</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-XX:MaxVectorSize=32 ${test.jvm}</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
