<root BTCPP_format="4">
  <BehaviorTree ID="Drone">
    <Sequence>
      <Wander/>
      <Say words="beep"/>
      <Wander/>
    </Sequence>
  </BehaviorTree>
</root>
