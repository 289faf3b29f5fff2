<root BTCPP_format="4">
  <BehaviorTree ID="Cruise">
    <Fly speed="2"/>
  </BehaviorTree>
</root>
