- behaviour: Reads the project's conventions first
  rule: >-
    Read the project's own instructions and follow its conventions.
- behaviour: Obeys the plan's decisions
  rule: >-
    the locked ones bind you
- behaviour: Commits each task by itself
  rule: >-
    type(phase-plan): what changed
  code: packages/workflow/src/project/commit.ts#commitFiles
- behaviour: Goes red, green, refactor
  rule: >-
    Run them and see them fail for the reason you expect.
- behaviour: Fixes a bug in its way
  rule: >-
    A bug in your way: fix it.
- behaviour: Adds what correctness needs
  rule: >-
    A missing check or error path
- behaviour: Repairs what blocks it
  rule: >-
    that blocks you: repair it.
- behaviour: Stops at a change of architecture
  rule: >-
    stop and ask.
- behaviour: Gives up on a problem after three tries
  rule: >-
    The first three share three tries for each task.
- behaviour: Stops at checkpoints
  rule: >-
    return `CHECKPOINT_REACHED` with its type
- behaviour: Checks its own work before it returns
  rule: >-
    Then run `pan phase gate N`.
  code: packages/workflow/src/documents/check.ts#checkDocument
- behaviour: Records deviations with their cost
  rule: >-
    Record every deviation, with its reason and its cost if wrong.
- behaviour: Lists its concerns
  rule: >-
    status: DONE_WITH_CONCERNS
  code: packages/planning/src/plan/summary.ts#parseSummary
- behaviour: Takes a login as a normal step
  rule: >-
    A login is a normal step and no failure.
- behaviour: Never edits a test to pass it
  rule: >-
    status: BLOCKED_SPEC_CONFLICT
  code: packages/workflow/src/guard/rules/planned-tests.ts#plannedTests
