- behaviour: Does not trust summaries
  rule: >-
    Summaries are claims
- behaviour: Works backward from the goal
  rule: >-
    Work back from the goal.
- behaviour: Checks that code exists, has substance and is wired in
  rule: >-
    Is it wired in?
- behaviour: Begins with earlier gaps
  rule: >-
    If an earlier report lists gaps, begin with those
- behaviour: Has the tests run, and hides nothing that it could not check
  rule: >-
    What you could not check goes under `not_checked`
  code: packages/workflow/src/phase/gate.ts#gatePhase
- behaviour: Reports gaps and unrequested work for code to read
  rule: >-
    goes under `unrequested`
  code: packages/planning/src/plan/verification.ts#parseVerification
- behaviour: Names what takes a person
  rule: >-
    something takes a person to judge
- behaviour: Looks for stubs
  rule: >-
    Look for fixed return values, empty handlers
- behaviour: Asks whether a test would fail
  rule: >-
    Would its test fail if the behaviour were wrong?
