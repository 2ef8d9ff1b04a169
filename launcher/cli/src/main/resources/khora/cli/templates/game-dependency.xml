    <dependency>
      <groupId>game</groupId>
      <artifactId>game</artifactId>
      <version>1</version>
      <scope>system</scope>
      <systemPath>${game.jar}</systemPath>
    </dependency>
