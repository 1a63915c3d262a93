<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="cts" rng-seed="1947981549" xml-format-version="3" catch2-version="3.16.0">
  <TestCase name="adds" tags="[math]" filename="c.cpp" line="8">
    <OverallResult success="true" skips="0" durationInSeconds="2.8e-05"/>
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
    <OverallResult success="false" skips="0" durationInSeconds="6.4e-05"/>
  </TestCase>
  <TestCase name="doubles" tags="[math]" filename="c.cpp" line="10">
    <Skip filename="c.cpp" line="10">
      Device does not support double precision floating point operations.
    </Skip>
    <OverallResult success="true" skips="1" durationInSeconds="0.004233"/>
  </TestCase>
  <TestCase name="halves" filename="c.cpp" line="11">
    <Warning filename="c.cpp" line="11">
      Device does not support half precision. Skipping the test case.
    </Warning>
    <OverallResult success="true" skips="0" durationInSeconds="2.6e-05"/>
  </TestCase>
  <TestCase name="throws" filename="c.cpp" line="12">
    <Exception filename="c.cpp" line="12">
      device lost
    </Exception>
    <OverallResult success="false" skips="0" durationInSeconds="4.4e-05"/>
  </TestCase>
  <TestCase name="sections" filename="c.cpp" line="13">
    <Section name="good" filename="c.cpp" line="13">
      <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false" durationInSeconds="3e-06"/>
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
        <OverallResults successes="0" failures="1" expectedFailures="0" skipped="false" durationInSeconds="2e-05"/>
      </Section>
      <OverallResults successes="0" failures="1" expectedFailures="0" skipped="false" durationInSeconds="2.9e-05"/>
    </Section>
    <OverallResult success="false" skips="0" durationInSeconds="6.7e-05"/>
  </TestCase>
  <TestCase name="partly skipped" filename="c.cpp" line="14">
    <Section name="int" filename="c.cpp" line="14">
      <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false" durationInSeconds="0"/>
    </Section>
    <Section name="long" filename="c.cpp" line="14">
      <Skip filename="c.cpp" line="14">
        no int64
      </Skip>
      <OverallResults successes="0" failures="0" expectedFailures="0" skipped="true" durationInSeconds="1.7e-05"/>
    </Section>
    <OverallResult success="true" skips="1" durationInSeconds="5.9e-05"/>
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
    <OverallResult success="true" skips="0" durationInSeconds="1.8e-05"/>
  </TestCase>
  <TestCase name="should fail and does not" tags="[!shouldfail]" filename="c.cpp" line="16">
    <OverallResult success="false" skips="0" durationInSeconds="7e-06"/>
  </TestCase>
  <TestCase name="crashes" filename="c.cpp" line="17">
    <OverallResult success="true" skips="0" durationInSeconds="9e-06">
      <StdOut>
launching
      </StdOut>
    </OverallResult>
  </TestCase>
  <TestCase name="accessor: a name that is long enough for the console reporter to wrap it over two lines of its header" filename="c.cpp" line="18">
    <Expression success="false" type="CHECK" filename="c.cpp" line="18">
      <Original>
        false
      </Original>
      <Expanded>
        false
      </Expanded>
    </Expression>
    <OverallResult success="false" skips="0" durationInSeconds="3.6e-05"/>
  </TestCase>
  <TestCase name="in a fixture" filename="c.cpp" line="20">
    <OverallResult success="true" skips="0" durationInSeconds="6e-06"/>
  </TestCase>
  <TestCase name="typed - int" filename="c.cpp" line="21">
    <OverallResult success="true" skips="0" durationInSeconds="6e-06"/>
  </TestCase>
  <TestCase name="typed - float" filename="c.cpp" line="21">
    <Expression success="false" type="CHECK" filename="c.cpp" line="21">
      <Original>
        TestType(1) / 2 == 0
      </Original>
      <Expanded>
        0.5f == 0
      </Expanded>
    </Expression>
    <OverallResult success="false" skips="0" durationInSeconds="2.4e-05"/>
  </TestCase>
  <OverallResults successes="7" failures="6" expectedFailures="1" skips="2"/>
  <OverallResultsCases successes="5" failures="6" expectedFailures="1" skips="2"/>
</Catch2TestRun>
