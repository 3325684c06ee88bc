<?xml version="1.0" encoding="UTF-8"?>
<!-- Takes parcels to the café, and comes home. -->
<root BTCPP_format="4" main_tree_to_execute="Courier">
  <include path="parts/charge.xml"/>
  <BehaviorTree ID="Hand over">
    <Sequence>
      <Script code="tries := 0; greeting := 'Grüß Gott, ' .. guest"/>
      <RetryUntilSuccessful num_attempts="3">
        <Action ID="Say" text="{greeting}" _onFailure="tries += 1"/>
      </RetryUntilSuccessful>
      <SetBlackboard output_key="signed" value="true"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Courier">
    <ReactiveFallback name="Stay charged">
      <SubTree ID="Charge" _autoremap="true" _skipIf="battery > 0.2 && !docked"/>
      <Sequence _while="mode != 'paused'" _onSuccess="parcels = parcels - 1">
        <!-- The planner is slow the first time. -->
        <Timeout msec="2500">
          <Inverter>
            <IsBlocked range="1.50"/>
          </Inverter>
        </Timeout>
        <Parallel success_count="1" failure_count="-1">
          <DriveTo goal="{@goal}" arrived="{place}" speed="" _uid="17"/>
          <Delay delay_msec="{patience}">
            <AlwaysFailure/>
          </Delay>
        </Parallel>
        <Switch2 variable="{place}" case_1="café" case_2="home">
          <SubTree ID="Hand over" guest="Zoë" signed="{receipt}"/>
          <RunOnce then_skip="false">
            <Sleep msec="100"/>
          </RunOnce>
          <Throttle hz="2">
            <Say text="a &lt; b &amp; &quot;c&quot;" _post="lost := true" _onHalted="lost := false"/>
          </Throttle>
        </Switch2>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="DriveTo" editable="true">
      <input_port name="goal" type="geometry::Pose">Where to go.</input_port>
      <input_port name="speed" type="double" default="0.50"/>
      <output_port name="arrived" type="std::string"/>
    </Action>
    <SubTree ID="Hand over">
      <input_port name="guest" default="you"/>
    </SubTree>
    <Condition ID="IsUnused"/>
  </TreeNodesModel>
</root>
