- behaviour: Works in a worktree of its own
  rule: Make every change inside that worktree
  code: packages/workflow/src/what-if/prepare.ts#prepareTrial
- behaviour: Compares the other way with the planned one
  rule: Measure both ways alike
  code: packages/workflow/src/what-if/compare.ts#compareTrial
- behaviour: Merges nothing
  rule: merge and push nothing
- behaviour: Only a trial's own worktree can be removed
  code: packages/workflow/src/what-if/trial.ts#openTrial
- behaviour: Removing it loses no work
  code: packages/workflow/src/what-if/cleanup.ts#cleanUpTrial
