<root BTCPP_format="4">
  <BehaviorTree ID="Charge">
    <IfThenElse>
      <ScriptCondition code="docked"/>
      <Script code="battery += 0.25"/>
      <Dock _onSuccess="docked = true"/>
    </IfThenElse>
  </BehaviorTree>
</root>
