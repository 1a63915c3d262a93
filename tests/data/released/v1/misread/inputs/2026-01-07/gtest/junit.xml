<testsuite name="s">
<testcase classname="Usm" name="Copy/0x57314a795668" time="0.1"/>
<testcase classname="Usm" name="Copy/0x57314a79566c" time="0.1"/>
</testsuite>
