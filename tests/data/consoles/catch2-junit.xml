<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="cts" errors="1" failures="5" skipped="2" tests="16" hostname="tbd" time="0.000" timestamp="2026-12-26T09:58:16Z">
    <properties>
      <property name="random-seed" value="513618827"/>
    </properties>
    <testcase classname="cts.global" name="adds" time="0.000" status="run"/>
    <testcase classname="cts.global" name="divides" time="0.000" status="run">
      <failure message="1 == 2" type="CHECK">
FAILED:
  CHECK( 1 == 2 )
rounding
at c.cpp:9
      </failure>
    </testcase>
    <testcase classname="cts.global" name="doubles" time="0.000" status="run">
      <skipped type="SKIP">
SKIPPED
Device does not support double precision floating point operations.
at c.cpp:10
      </skipped>
    </testcase>
    <testcase classname="cts.global" name="throws" time="0.000" status="run">
      <error type="TEST_CASE">
FAILED:
device lost
at c.cpp:12
      </error>
    </testcase>
    <testcase classname="cts.global" name="sections" time="0.000" status="run"/>
    <testcase classname="cts.global" name="sections/good" time="0.000" status="run"/>
    <testcase classname="cts.global" name="sections/bad" time="0.000" status="run"/>
    <testcase classname="cts.global" name="sections/bad/inner" time="0.000" status="run">
      <failure message="false" type="CHECK">
FAILED:
  CHECK( false )
at c.cpp:13
      </failure>
    </testcase>
    <testcase classname="cts.global" name="partly skipped/int" time="0.000" status="run"/>
    <testcase classname="cts.global" name="partly skipped/long" time="0.000" status="run">
      <skipped type="SKIP">
SKIPPED
no int64
at c.cpp:14
      </skipped>
    </testcase>
    <testcase classname="cts.global" name="may fail" time="0.000" status="run">
      <skipped message="TEST_CASE tagged with !mayfail"/>
      <failure message="false" type="CHECK">
FAILED:
  CHECK( false )
at c.cpp:15
      </failure>
    </testcase>
    <testcase classname="cts.global" name="should fail and does not" time="0.000" status="run"/>
    <testcase classname="cts.global" name="crashes" time="0.000" status="run">
      <system-out>
launching
      </system-out>
    </testcase>
    <testcase classname="cts.global" name="accessor: a name that is long enough for the console reporter to wrap it over two lines of its header" time="0.000" status="run">
      <failure message="false" type="CHECK">
FAILED:
  CHECK( false )
at c.cpp:18
      </failure>
    </testcase>
    <testcase classname="cts.Fixture" name="in a fixture" time="0.000" status="run"/>
    <testcase classname="cts.global" name="typed - int" time="0.000" status="run"/>
    <testcase classname="cts.global" name="typed - float" time="0.000" status="run">
      <failure message="TestType(1) / 2 == 0" type="CHECK">
FAILED:
  CHECK( TestType(1) / 2 == 0 )
with expansion:
  0.5f == 0
at c.cpp:21
      </failure>
    </testcase>
    <system-out>
launching
    </system-out>
    <system-err/>
  </testsuite>
</testsuites>
