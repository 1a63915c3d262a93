<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="cts" rng-seed="2469795225" xml-format-version="3" catch2-version="3.16.0">
  <TestCase name="adds" tags="[math]" filename="c.cpp" line="8">
    <OverallResult success="true" skips="0"/>
  </TestCase>
  <TestCase name="divides" tags="[math]" filename="c.cpp" line="9">
    <Info filename="c.cpp" line="9">
      rounding
    </Info>
    <Expression success="false" type="CHECK" filename="c.cpp" line="9">
      <Original>
        1 == 2
      </Original>
      <Expanded>
        1 == 2
      </Expanded>
    </Expression>
    <Info filename="c.cpp" line="9">
      rounding
    </Info>
    <Expression success="false" type="CHECK" filename="c.cpp" line="9">
      <Original>
        3 == 4
      </Original>
      <Expanded>
        3 == 4
      </Expanded>
    </Expression>
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="doubles" tags="[math]" filename="c.cpp" line="10">
    <Skip filename="c.cpp" line="10">
      Device does not support double precision floating point operations.
    </Skip>
    <OverallResult success="true" skips="1"/>
  </TestCase>
  <TestCase name="halves" filename="c.cpp" line="11">
    <Warning filename="c.cpp" line="11">
      Device does not support half precision. Skipping the test case.
    </Warning>
    <OverallResult success="true" skips="0"/>
  </TestCase>
  <TestCase name="throws" filename="c.cpp" line="12">
    <Exception filename="c.cpp" line="12">
      device lost
    </Exception>
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="sections" filename="c.cpp" line="13">
    <Section name="good" filename="c.cpp" line="13">
      <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false"/>
    </Section>
    <Section name="bad" filename="c.cpp" line="13">
      <Section name="inner" filename="c.cpp" line="13">
        <Expression success="false" type="CHECK" filename="c.cpp" line="13">
          <Original>
            false
          </Original>
          <Expanded>
            false
          </Expanded>
        </Expression>
        <OverallResults successes="0" failures="1" expectedFailures="0" skipped="false"/>
      </Section>
      <OverallResults successes="0" failures="1" expectedFailures="0" skipped="false"/>
    </Section>
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="partly skipped" filename="c.cpp" line="14">
    <Section name="int" filename="c.cpp" line="14">
      <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false"/>
    </Section>
    <Section name="long" filename="c.cpp" line="14">
      <Skip filename="c.cpp" line="14">
        no int64
      </Skip>
      <OverallResults successes="0" failures="0" expectedFailures="0" skipped="true"/>
    </Section>
    <OverallResult success="true" skips="1"/>
  </TestCase>
  <TestCase name="may fail" tags="[!mayfail]" filename="c.cpp" line="15">
    <Expression success="false" type="CHECK" filename="c.cpp" line="15">
      <Original>
        false
      </Original>
      <Expanded>
        false
      </Expanded>
    </Expression>
    <OverallResult success="true" skips="0"/>
  </TestCase>
  <TestCase name="should fail and does not" tags="[!shouldfail]" filename="c.cpp" line="16">
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="crashes" filename="c.cpp" line="17">
