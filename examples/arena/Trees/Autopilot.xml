<root BTCPP_format="4">
  <!-- Plays the hero until a player takes over. The most urgent branch comes first. -->
  <BehaviorTree ID="Autopilot">
    <ReactiveFallback>
      <Sequence name="Leap">
        <SeesShockwave/>
        <Jump/>
      </Sequence>
      <Cooldown msec="1200">
        <Dodge/>
      </Cooldown>
      <Sequence name="Break out">
        <IsMobbed by="2"/>
        <Jump/>
        <Sleep msec="250"/>
        <Slam/>
      </Sequence>
      <ReactiveSequence>
        <FindGoal goal="{goal}" hostile="{hostile}"/>
        <Nav.MoveToEntity name="Fetch" target="{goal}" distance="0.3" _while="!hostile"/>
        <Sequence name="Fight" _while="hostile">
          <Nav.MoveToEntity target="{goal}" distance="2"/>
          <Strike target="{goal}"/>
          <Sleep msec="450"/>
        </Sequence>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
