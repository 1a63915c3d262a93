<testsuites>
<testsuite name="s" hostname="desk"><testcase classname="C" name="a"></testcase><testcase classname="C" name="b"></testcase></testsuite>
<testsuite name="s" hostname="phone"><testcase classname="C" name="a"></testcase><testcase classname="C" name="b"><skipped/></testcase></testsuite>
</testsuites>
