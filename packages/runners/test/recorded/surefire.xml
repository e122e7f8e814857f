<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.ATest" time="0.098" tests="3" errors="0" skipped="1" failures="1">
  <properties/>
  <testcase name="adds" classname="shop.ATest" time="0.025"/>
  <testcase name="waits" classname="shop.ATest" time="0">
    <skipped message="void shop.ATest.waits() is @Disabled"/>
  </testcase>
  <testcase name="wrong" classname="shop.ATest" time="0.009">
    <failure message="got 2" type="java.lang.AssertionError">java.lang.AssertionError: got 2
</failure>
    <system-out><![CDATA[</testcase>
]]></system-out>
  </testcase>
</testsuite>