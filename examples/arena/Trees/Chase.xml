<root BTCPP_format="4">
  <!-- Walks to the hero. Where no path leads on, as from the top of a pile of crates, it hops and tries again. -->
  <BehaviorTree ID="Chase">
    <Fallback>
      <Nav.MoveToEntity target="{hero}" distance="{distance}"/>
      <ForceFailure>
        <Cooldown msec="1000">
          <Hop towards="{hero}"/>
        </Cooldown>
      </ForceFailure>
    </Fallback>
  </BehaviorTree>
</root>
