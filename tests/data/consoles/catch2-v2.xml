<?xml version="1.0" encoding="UTF-8"?>
<Catch name="cts">
  <Group name="cts">
    <TestCase name="adds" tags="[math]" filename="c2.cpp" line="8">
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="divides" tags="[math]" filename="c2.cpp" line="9">
      <Info>
        rounding
      </Info>
      <Expression success="false" type="CHECK" filename="c2.cpp" line="9">
        <Original>
          1 == 2
        </Original>
        <Expanded>
          1 == 2
        </Expanded>
      </Expression>
      <Info>
        rounding
      </Info>
      <Expression success="false" type="CHECK" filename="c2.cpp" line="9">
        <Original>
          3 == 4
        </Original>
        <Expanded>
          3 == 4
        </Expanded>
      </Expression>
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="halves" filename="c2.cpp" line="10">
      <Warning>
        Device does not support half precision. Skipping the test case.
      </Warning>
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="throws" filename="c2.cpp" line="11">
      <Exception filename="c2.cpp" line="11">
        device lost
      </Exception>
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="sections" filename="c2.cpp" line="12">
      <Section name="good" filename="c2.cpp" line="12">
        <OverallResults successes="1" failures="0" expectedFailures="0"/>
      </Section>
      <Section name="bad" filename="c2.cpp" line="12">
        <Section name="inner" filename="c2.cpp" line="12">
          <Expression success="false" type="CHECK" filename="c2.cpp" line="12">
            <Original>
              false
            </Original>
            <Expanded>
              false
            </Expanded>
          </Expression>
          <OverallResults successes="0" failures="1" expectedFailures="0"/>
        </Section>
        <OverallResults successes="0" failures="1" expectedFailures="0"/>
      </Section>
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="may fail" tags="[!mayfail]" filename="c2.cpp" line="13">
      <Expression success="false" type="CHECK" filename="c2.cpp" line="13">
        <Original>
          false
        </Original>
        <Expanded>
          false
        </Expanded>
      </Expression>
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="should fail and does not" tags="[!shouldfail]" filename="c2.cpp" line="14">
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="crashes" filename="c2.cpp" line="15">
      <OverallResult success="true">
        <StdOut>
launching
        </StdOut>
      </OverallResult>
    </TestCase>
    <TestCase name="accessor: a name that is long enough for the console reporter to wrap it over two lines of its header" filename="c2.cpp" line="16">
      <Expression success="false" type="CHECK" filename="c2.cpp" line="16">
        <Original>
          false
        </Original>
        <Expanded>
          false
        </Expanded>
      </Expression>
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="in a fixture" filename="c2.cpp" line="18">
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="typed - int" filename="c2.cpp" line="19">
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="typed - float" filename="c2.cpp" line="19">
      <Expression success="false" type="CHECK" filename="c2.cpp" line="19">
        <Original>
          TestType(1) / 2 == 0
        </Original>
        <Expanded>
          0.5f == 0
        </Expanded>
      </Expression>
      <OverallResult success="false"/>
    </TestCase>
    <OverallResults successes="6" failures="7" expectedFailures="1"/>
    <OverallResultsCases successes="5" failures="6" expectedFailures="1"/>
  </Group>
  <OverallResults successes="6" failures="6" expectedFailures="1"/>
  <OverallResultsCases successes="5" failures="6" expectedFailures="1"/>
</Catch>
