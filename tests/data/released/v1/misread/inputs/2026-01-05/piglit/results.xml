<testsuites><testsuite name="piglit">
<testcase name="clfinish" classname="piglit.api_" time="0.4" status="pass"/>
<testcase name="sin" classname="piglit.spec.glsl-1_10" time="0.2" status="pass"/>
</testsuite></testsuites>
