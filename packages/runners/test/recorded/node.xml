<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="cart" time="0.001354" disabled="0" errors="0" tests="3" failures="0" skipped="1" hostname="vm">
		<testcase name="adds" time="0.000484" classname="test"/>
		<testcase name="é &lt; &amp;quot;b&amp;quot; &amp; # 1" time="0.000130" classname="test"/>
		<testcase name="waits" time="0.000086" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="wrong" time="0.000157" classname="test" failure="gotok 2 - wrong1..2&lt;/failure>">
		<failure type="testCodeFailure" message="gotok 2 - wrong1..2&lt;/failure>">
[Error [ERR_TEST_FAILURE]: got
ok 2 - wrong
1..2
&lt;/failure>] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: [Error: got
  ok 2 - wrong
  1..2
  &lt;/failure>]
}
		</failure>
	</testcase>
	<testcase name="last" time="0.000065" classname="test"/>
	<!-- tests 5 -->
	<!-- suites 1 -->
	<!-- pass 3 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 307.33253 -->
</testsuites>
