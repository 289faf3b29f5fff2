<root BTCPP_format="4">
  <BehaviorTree ID="Wander">
    <Sequence>
      <WalkSomewhere/>
      <Sleep msec="800"/>
    </Sequence>
  </BehaviorTree>
</root>
