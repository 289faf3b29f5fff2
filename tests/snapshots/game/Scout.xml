<root BTCPP_format="4">
  <BehaviorTree ID="Scout">
    <Sequence>
      <Nav.MoveTo goal="4;0;4" distance="1"/>
      <Say words="there"/>
      <Nav.MoveTo goal="-3;0;0" distance="1"/>
    </Sequence>
  </BehaviorTree>
</root>
