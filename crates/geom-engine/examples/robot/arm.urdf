<robot name="built-in arm">
  <link name="base">
    <collision><origin xyz="0 0 0.05"/><geometry><box size="0.3 0.3 0.1"/></geometry></collision>
  </link>
  <link name="turret">
    <collision><origin xyz="0 0 0.1"/><geometry><cylinder radius="0.08" length="0.2"/></geometry></collision>
  </link>
  <link name="upper arm">
    <collision><origin xyz="0 0 0.22"/><geometry><box size="0.08 0.08 0.48"/></geometry></collision>
  </link>
  <link name="forearm">
    <collision><origin xyz="0 0 0.2"/><geometry><cylinder radius="0.04" length="0.4"/></geometry></collision>
  </link>
  <link name="wrist">
    <collision><geometry><sphere radius="0.05"/></geometry></collision>
  </link>
  <link name="hand">
    <collision><origin xyz="0 0 0.05"/><geometry><cylinder radius="0.03" length="0.1"/></geometry></collision>
    <collision><origin xyz="0 0 0.11"/><geometry><box size="0.14 0.04 0.02"/></geometry></collision>
  </link>
  <link name="left finger">
    <collision><origin xyz="0.015 0 0.04"/><geometry><box size="0.01 0.03 0.08"/></geometry></collision>
  </link>
  <link name="right finger">
    <collision><origin xyz="-0.015 0 0.04"/><geometry><box size="0.01 0.03 0.08"/></geometry></collision>
  </link>

  <joint name="pan" type="continuous">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper arm"/><origin xyz="0 0 0.2"/><axis xyz="0 1 0"/>
    <limit lower="-2" upper="2" effort="100" velocity="2"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper arm"/><child link="forearm"/><origin xyz="0 0 0.45"/><axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" effort="100" velocity="2"/>
  </joint>
  <joint name="roll" type="continuous">
    <parent link="forearm"/><child link="wrist"/><origin xyz="0 0 0.4"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="pitch" type="revolute">
    <parent link="wrist"/><child link="hand"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="20" velocity="3"/>
  </joint>
  <joint name="grip" type="prismatic">
    <parent link="hand"/><child link="left finger"/><origin xyz="0 0 0.12"/><axis xyz="1 0 0"/>
    <limit lower="0" upper="0.05" effort="20" velocity="0.2"/>
  </joint>
  <joint name="grip mirror" type="prismatic">
    <parent link="hand"/><child link="right finger"/><origin xyz="0 0 0.12"/><axis xyz="1 0 0"/>
    <limit lower="-0.05" upper="0" effort="20" velocity="0.2"/><mimic joint="grip" multiplier="-1"/>
  </joint>
</robot>
