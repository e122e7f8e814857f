- behaviour: Asks for symptoms, never for a diagnosis
  rule: >-
    ask them only for what they can observe
- behaviour: Treats its own code as foreign
  rule: >-
    Treat the code as a stranger's
- behaviour: Works against its own biases
  rule: >-
    look for the evidence against your favourite
- behaviour: Changes one variable at a time
  rule: >-
    Change one thing at a time.
- behaviour: Knows when to start again
  rule: >-
    After three failed fixes
- behaviour: Keeps its state in a file
  rule: >-
    Go on from its Current Focus.
  code: packages/planning/src/debug/check.ts#checkDebugSession
- behaviour: Writes one reproduction for each behaviour, which the gate proves
  rule: >-
    Write one test for each
  code: packages/workflow/src/errands/debug.ts#resolveDebugging
- behaviour: Takes past fixes as hypotheses
  rule: >-
    hypotheses to reproduce, never answers
  code: packages/planning/src/debug/similar.ts#similarFixes
- behaviour: Can diagnose without fixing
  rule: >-
    set `status: diagnosed` and stop
