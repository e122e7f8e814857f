- behaviour: Writes no code and moves no branch
  rule: You change no file and move no branch
  code: packages/workflow/src/guard/rules/publishing.ts#publishing
- behaviour: Has the result verified by the gate, not by its own word
  code: packages/workflow/src/release/verdict.ts#judgeResult
- behaviour: Always asks a person
  rule: Confirming, `--accept` and pushing belong to people.
  code: packages/workflow/src/release/confirm.ts#confirmRequest
- behaviour: Prepares a squash where the project uses them
  rule: Add `--squash`
  code: packages/workflow/src/release/propose.ts#requestMerge
- behaviour: Tags a release
  rule: run `pan release tag <name>`
  code: packages/workflow/src/release/propose.ts#requestTag
- behaviour: Rolls back by revert, to a commit's parent or an earlier tag
  rule: Both add a commit that reverts
  code: packages/workflow/src/release/propose.ts#requestRollback
