<root BTCPP_format="4">
  <!-- Keeps its distance, and walks round what blocks its aim. -->
  <BehaviorTree ID="Archer">
    <ReactiveSequence>
      <IsSteady/>
      <Fallback>
        <Cooldown msec="4000" after_failure="true">
          <Sequence name="Back off">
            <FindRetreat from="{hero}" nearerThan="4" place="{place}"/>
            <Timeout msec="1200">
              <Nav.MoveTo goal="{place}"/>
            </Timeout>
          </Sequence>
        </Cooldown>
        <Sequence>
          <ReactiveFallback name="Get a clear shot">
            <Nav.CanSee target="{hero}" range="{range}" eye_height="0.8"/>
            <SubTree ID="Chase" hero="{hero}" distance="1.5"/>
          </ReactiveFallback>
          <Perform move="Shoot" target="{hero}"/>
          <RandomWait min_msec="1000" max_msec="1800"/>
        </Sequence>
      </Fallback>
    </ReactiveSequence>
  </BehaviorTree>
</root>
