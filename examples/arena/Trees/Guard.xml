<root BTCPP_format="4" main_tree_to_execute="Guard">
  <include path="Duel.xml"/>

  <!-- The reactive nodes look for an enemy on every tick, so sighting one aborts the patrol wherever it is. -->
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence name="Fight">
        <SeesEnemy range="{sight}" enemy="{enemy}"/>
        <RunOnce>
          <RaiseAlarm earshot="8"/>
        </RunOnce>
        <SubTree ID="Duel" enemy="{enemy}" rest="500"/>
      </ReactiveSequence>
      <Sequence name="Patrol">
        <NextWaypoint post="{post}" waypoint="{waypoint}"/>
        <GoTo name="Walk" target="{waypoint}" pace="0.45"/>
        <RandomWait min_msec="500" max_msec="1500"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
