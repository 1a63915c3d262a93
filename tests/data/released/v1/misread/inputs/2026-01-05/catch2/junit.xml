<testsuite name="t" hostname="tbd">
<testcase classname="t.global" name="v1.2" time="0.1"/>
<testcase classname="t.global" name="adds up" time="0.1"/>
</testsuite>
