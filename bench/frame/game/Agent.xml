<root BTCPP_format="4">
  <BehaviorTree ID="Agent">
    <Fallback>
      <Sequence>
        <IsTired/>
        <Rest/>
      </Sequence>
      <Roam/>
    </Fallback>
  </BehaviorTree>
</root>
