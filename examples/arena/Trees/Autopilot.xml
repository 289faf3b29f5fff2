<root BTCPP_format="4" main_tree_to_execute="Autopilot">
  <include path="Duel.xml"/>

  <!-- Plays the hero until a player takes over. The most urgent branch comes first. -->
  <BehaviorTree ID="Autopilot">
    <ReactiveFallback>
      <RunOnce name="Wait for a player">
        <Sleep msec="3000"/>
      </RunOnce>
      <Sequence name="Evade">
        <IsThreatened by="{threat}"/>
        <Cooldown msec="1800">
          <Dodge from="{threat}"/>
        </Cooldown>
      </Sequence>
      <ReactiveSequence name="Heal">
        <WantsPotion below="0.75" potion="{potion}"/>
        <GoTo target="{potion}"/>
      </ReactiveSequence>
      <ReactiveSequence name="Fight">
        <SeesEnemy range="40" enemy="{enemy}"/>
        <SubTree ID="Duel" enemy="{enemy}" rest="150"/>
      </ReactiveSequence>
      <Sequence name="Leave">
        <SeesExit exit="{exit}"/>
        <GoTo target="{exit}"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
