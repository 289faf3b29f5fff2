<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Cooldown msec="400">
        <Sequence>
          <ScriptCondition code="Stamina &lt; 0"/>
          <Say words="tired"/>
          <Script code="Stamina := 1.5; Mood := 'rested'"/>
        </Sequence>
      </Cooldown>
      <RandomSequence>
        <Parallel>
          <Wander/>
          <RandomWait min_msec="30" max_msec="200"/>
        </Parallel>
        <Sequence>
          <SetAnimatorTrigger parameter="Attack"/>
          <Timeout msec="700">
            <WaitForAnimatorState state="Swing" progress="0.5"/>
          </Timeout>
        </Sequence>
        <SubTree ID="Look" _autoremap="true"/>
      </RandomSequence>
    </ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="Look">
    <Repeat num_cycles="3">
      <Sequence>
        <SkipUnlessUpdated entry="Mood">
          <Say words="{Mood}"/>
        </SkipUnlessUpdated>
        <Wander/>
      </Sequence>
    </Repeat>
  </BehaviorTree>
</root>
