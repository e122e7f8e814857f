- behaviour: Only reads
  rule: you change nothing
  code: packages/autodev/src/focus/assign.ts#assignItem
- behaviour: Gets the flagged span, of at most 50 lines
  rule: with at most 50 lines of the code
  code: packages/workflow/src/focus/in-code.ts#bloatIn
- behaviour: Discovers nothing itself
  rule: Judge that item alone, and look for no others.
  code: packages/gates/src/upkeep/bloat.ts#findBloat
- behaviour: Rejects a false match
  rule: "`mistaken`: it is not what the scan took it for."
- behaviour: Gives a tier, of which only safe is acted on unattended
  rule: a doubt counts against removing it
  code: packages/autodev/src/focus/assign.ts#isCalledSafe
- behaviour: Proposes the smallest rewrite
  rule: give the smallest change that does it, as a diff
