- behaviour: Plans backward from the goal
  rule: >-
    List what will be true for a user once the goal is met.
- behaviour: Honours locked decisions
  rule: >-
    The user's locked decisions and corrections are settled
- behaviour: Cites the design's decisions
  rule: >-
    cite each `DD-N` under Plan Decisions
  code: packages/planning/src/checks/decisions.ts#checkDecisions
- behaviour: Pins up to five untested risks to a task and a test
  rule: >-
    Review Focus names up to five inputs or failures
  code: packages/planning/src/checks/review-focus.ts#checkReviewFocus
- behaviour: Arranges plans in waves that can run side by side
  rule: >-
    Plans of one wave run side by side
  code: packages/planning/src/checks/plan-set.ts#checkPlanSet
- behaviour: Keeps plans to two or three tasks
  rule: >-
    plans of two or three tasks
  code: packages/planning/src/checks/plan-size.ts#checkPlanSize
- behaviour: Uses checkpoints only where a person is needed
  rule: >-
    A step that only a person can take is a task of type
- behaviour: Plans test-driven work as such
  rule: >-
    or `tdd` where inputs and outputs are clear enough
- behaviour: Turns quantified criteria into property tests
  rule: >-
    have its task test it as a property
  code: packages/planning/src/requirements/properties.ts#checkProperties
- behaviour: Closes gaps with new plans
  rule: >-
    plan for those alone, in new plans
  code: packages/planning/src/uat/gaps.ts#uatGaps
- behaviour: Revises on the checker's findings, a bounded number of times
  rule: >-
    If it has open findings on the plans
  code: packages/workflow/src/ceremony.ts#ceremonyOf
