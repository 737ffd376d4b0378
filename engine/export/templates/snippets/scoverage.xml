          <!-- `mvn -Pcoverage scoverage:report` writes target/scoverage.xml. -->
          <plugin>
            <groupId>org.scoverage</groupId>
            <artifactId>scoverage-maven-plugin</artifactId>
            <version>2.1.5</version>
          </plugin>
