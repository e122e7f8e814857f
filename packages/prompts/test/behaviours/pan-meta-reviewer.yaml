- behaviour: Checks what the reviewer and the hardener reported
  rule: Check each referred finding against the code
  code: packages/workflow/src/review/assignments.ts#sectionsFor
- behaviour: Flags what they missed
  rule: look for what the passes missed
- behaviour: Disputes an overstated severity, and leaves the ruling to a person
  rule: a disputed finding stays open
  code: packages/findings/src/record.ts#recordFindings
- behaviour: Changes no code
  code: packages/workflow/src/guard/rules/judges.ts#judgesOnlyReport
