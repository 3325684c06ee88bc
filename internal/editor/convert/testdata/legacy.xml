<root>
  <BehaviorTree ID="Greet">
    <Action ID="Say" text="${message}"/>
  </BehaviorTree>
  <BehaviorTree ID="Main">
    <SequenceStar>
      <SetBlackboard output_key="line" value="hello"/>
      <SubTree ID="Greet" message="line"/>
      <SubTreePlus ID="Greet" message="again"/>
      <Decorator ID="Repeat" num_cycles="2">
        <BlackboardCheckString value_A="{line}" value_B="hello" return_on_mismatch="FAILURE">
          <Greet/>
        </BlackboardCheckString>
      </Decorator>
      <SubTree ID="Elsewhere" target="line"/>
    </SequenceStar>
  </BehaviorTree>
</root>
