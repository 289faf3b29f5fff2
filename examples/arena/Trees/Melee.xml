<root BTCPP_format="4">
  <!-- Close in, swing, and catch a breath. A blow that staggers aborts it wherever it is. -->
  <BehaviorTree ID="Melee">
    <ReactiveSequence>
      <IsSteady/>
      <Sequence>
        <SubTree ID="Chase" hero="{hero}" distance="{range}"/>
        <Perform move="{move}" target="{hero}"/>
        <RandomWait min_msec="300" max_msec="900"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>
</root>
