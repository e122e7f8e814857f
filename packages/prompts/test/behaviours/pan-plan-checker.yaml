- behaviour: Tells intent from delivery
  rule: >-
    A plan can describe an intent and still not deliver it.
- behaviour: Requirement coverage
  rule: >-
    Does some task really deliver each requirement
  code: packages/planning/src/checks/plan-set.ts#checkPlanSet
- behaviour: Task completeness
  code: packages/planning/src/checks/plan-structure.ts#checkPlanStructure
- behaviour: Dependencies and waves
  code: packages/planning/src/checks/plan-set.ts#checkPlanSet
- behaviour: Key links
  rule: >-
    Does a task connect each new part
- behaviour: Size of a plan
  code: packages/planning/src/checks/plan-size.ts#checkPlanSize
- behaviour: Truths follow from the goal
  rule: >-
    Do they follow from the goal
- behaviour: Locked, free and deferred choices
  rule: >-
    Locked ones are kept exactly, and deferred ideas are left out.
- behaviour: Tests at the right level
  rule: >-
    Is each at the level of its truth
- behaviour: A command checks each task
  rule: >-
    Does each task have a command that checks it?
  code: packages/planning/src/validation.ts#writeValidation
- behaviour: Standards, as advice
  rule: >-
    Do the plans address the project's chosen standards
  code: packages/workflow/src/briefs/sections.ts#standards
- behaviour: Enough to hand over
  rule: >-
    Could an executor who has only this plan build something else
- behaviour: Conformance to the design
  rule: >-
    Do the plans follow it?
- behaviour: A complete trace of decisions
  rule: >-
    Are its Locked, Open and Rejected decisions unambiguous
- behaviour: Review Focus names real risks
  rule: >-
    Is each item a real risk
- behaviour: No unrecorded design choice
  rule: >-
    is neither a `DD-N` nor locked
- behaviour: Fresh research
  rule: >-
    unsourced, undated or stale
  code: packages/planning/src/research/claims.ts#lintResearch
- behaviour: Sends issues to the planner, and what is left to the user
  rule: >-
    What the last check still finds goes to the user
  code: packages/workflow/src/ceremony.ts#ceremonyOf
  in: plan-phase
