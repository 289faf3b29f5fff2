<root BTCPP_format="4" main_tree_to_execute="Errand">
  <BehaviorTree ID="Errand">
    <Sequence>
      <Walk pace="3"/>
      <SubTree ID="Detour"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Detour">
    <Walk pace="2"/>
  </BehaviorTree>
</root>
