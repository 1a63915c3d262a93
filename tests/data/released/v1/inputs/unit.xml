<testsuite name="Unit" tests="2">
  <testcase classname="Queue" name="waits" time="0.25"/>
  <testcase classname="Queue" name="profiles" time="0"><skipped message="no timer"/></testcase>
</testsuite>
