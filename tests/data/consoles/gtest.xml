<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="11" failures="3" disabled="1" errors="0" time="0" timestamp="2026-12-26T09:58:16.086" name="AllTests">
  <testsuite name="Math" tests="6" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2026-12-26T09:58:16.087">
    <testcase name="Add" file="g.cpp" line="4" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Math" />
    <testcase name="Div" file="g.cpp" line="5" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Math">
      <failure message="g.cpp:5&#x0A;Expected equality of these values:&#x0A;  1&#x0A;  2&#x0A;quotient is off" type=""><![CDATA[g.cpp:5
Expected equality of these values:
  1
  2
quotient is off]]></failure>
    </testcase>
    <testcase name="Double" file="g.cpp" line="6" status="run" result="skipped" time="0" timestamp="2026-12-26T09:58:16.087" classname="Math">
      <skipped message="g.cpp:6&#x0A;device does not support double precision"><![CDATA[g.cpp:6
device does not support double precision]]></skipped>
    </testcase>
    <testcase name="DISABLED_Sqrt" file="g.cpp" line="7" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Math" />
    <testcase name="Mul" file="g.cpp" line="8" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Math" />
    <testcase name="Half" file="g.cpp" line="9" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Math" />
  </testsuite>
  <testsuite name="Typed/0" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-26T09:58:16.087">
    <testcase name="Whole" type_param="int" file="g.cpp" line="16" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Typed/0" />
  </testsuite>
  <testsuite name="Typed/1" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-26T09:58:16.087">
    <testcase name="Whole" type_param="float" file="g.cpp" line="16" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Typed/1">
      <failure message="g.cpp:16&#x0A;Expected equality of these values:&#x0A;  TypeParam(1) / 2&#x0A;    Which is: 0.5&#x0A;  0" type=""><![CDATA[g.cpp:16
Expected equality of these values:
  TypeParam(1) / 2
    Which is: 0.5
  0]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Queue" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-26T09:58:16.087">
    <testcase name="Submit" file="g.cpp" line="18" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Queue" />
  </testsuite>
  <testsuite name="Sizes/Width" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-26T09:58:16.087">
    <testcase name="Scan/0" value_param="16" file="g.cpp" line="11" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Sizes/Width" />
    <testcase name="Scan/1" value_param="32" file="g.cpp" line="11" status="run" result="completed" time="0" timestamp="2026-12-26T09:58:16.087" classname="Sizes/Width">
      <failure message="g.cpp:11&#x0A;Expected: (GetParam()) != (32), actual: 32 vs 32" type=""><![CDATA[g.cpp:11
Expected: (GetParam()) != (32), actual: 32 vs 32]]></failure>
    </testcase>
  </testsuite>
</testsuites>
