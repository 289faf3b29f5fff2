<root BTCPP_format="4">
  <!-- One bout, for guards and the hero alike: close in, swing, and catch a breath. -->
  <BehaviorTree ID="Duel">
    <Sequence>
      <GoTo name="Chase" target="{enemy}" within="0.85"/>
      <Swing target="{enemy}"/>
      <Sleep msec="{rest}"/>
    </Sequence>
  </BehaviorTree>
</root>
