- behaviour: Works from errors, gaps and repeated work that code has ranked
  rule: Code has counted and ranked the patterns, so add none and change no number.
  code: packages/learning/src/insight/patterns.ts#patternsIn
- behaviour: Reads the evidence before it names a cause
  rule: read the records that it names
  code: packages/learning/src/insight/brief.ts#optimizerBrief
- behaviour: Says where a person should make each fix
  rule: name where a person could remove the cause for good
- behaviour: Suggests, and applies nothing itself
  rule: in its form, and change nothing else
  code: packages/learning/src/optimize/optimize.ts#applySuggestions
- behaviour: Teaches no way around a gate
  rule: Suggest nothing that would get work past a gate
- behaviour: Leaves promotion to a person
  rule: which is a person's decision
  in: learn
  code: packages/learning/src/promoted/promote.ts#promote
