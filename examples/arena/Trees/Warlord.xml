<root BTCPP_format="4">
  <!-- Duels for a while, then sends a shockwave: three of them, once Warlord.cs has enraged him. -->
  <BehaviorTree ID="Warlord">
    <Sequence>
      <Repeat num_cycles="2">
        <ForceSuccess>
          <Timeout msec="4000">
            <SubTree ID="Melee" _autoremap="true"/>
          </Timeout>
        </ForceSuccess>
      </Repeat>
      <Perform move="Slam" target="{hero}"/>
      <Repeat num_cycles="2" _skipIf="!enraged">
        <Perform move="Slam" target="{hero}"/>
      </Repeat>
      <Sleep msec="900"/>
    </Sequence>
  </BehaviorTree>
</root>
