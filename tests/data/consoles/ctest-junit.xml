<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="11"
	failures="7"
	disabled="1"
	skipped="2"
	hostname=""
	time="0"
	timestamp="2026-12-26T09:58:21"
	>
	<testcase name="add" classname="add" time="0.0139971" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="scan - double" classname="scan - double" time="0.00247325" status="fail">
		<failure message=""/>
		<system-out>error: off by one
</system-out>
	</testcase>
	<testcase name="segv" classname="segv" time="0.004815" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="aborts" classname="aborts" time="0.00464162" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="hang" classname="hang" time="0.306875" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="fp64" classname="fp64" time="0.0158109" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out>no fp64 on this device
</system-out>
	</testcase>
	<testcase name="off" classname="off" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="missing" classname="missing" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: nosuch</system-out>
	</testcase>
	<testcase name="regex" classname="regex" time="0.00775647" status="fail">
		<failure message="Required regular expression not found. Regex=[good
fine
]"/>
		<system-out>bad
</system-out>
	</testcase>
	<testcase name="retry" classname="retry" time="0.00976804" status="fail">
		<failure message=""/>
		<system-out>first try
</system-out>
	</testcase>
	<testcase name="nested" classname="nested" time="0.0147929" status="fail">
		<failure message=""/>
		<system-out>Running main() from ./googletest/src/gtest_main.cc
Note: Google Test filter = Math.Div
[==========] Running 1 test from 1 test suite.
[----------] Global test environment set-up.
[----------] 1 test from Math
[ RUN      ] Math.Div
g.cpp:5: Failure
Expected equality of these values:
  1
  2
quotient is off
[  FAILED  ] Math.Div (0 ms)
[----------] 1 test from Math (0 ms total)

[----------] Global test environment tear-down
[==========] 1 test from 1 test suite ran. (0 ms total)
[  PASSED  ] 0 tests.
[  FAILED  ] 1 test, listed below:
[  FAILED  ] Math.Div

 1 FAILED TEST
</system-out>
	</testcase>
</testsuite>
