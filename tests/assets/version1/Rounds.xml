<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Rounds">
  <!-- 순찰 -->
  <BehaviorTree ID="Rounds">
    <Sequence>
      <Repeat num_cycles="2">
        <Look name="둘러보기"/>
      </Repeat>
      <SubTree ID="Rest" _autoremap="true"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Rest">
    <Sleep msec="500"/>
  </BehaviorTree>
</root>
