- behaviour: Stops, rather than edit a test that conflicts with the task
  rule: If a test and the task cannot both hold, leave the test as it is
