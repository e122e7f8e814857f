- behaviour: Records only decisions that pass three questions
  rule: >-
    Record a decision only if all three hold
- behaviour: Gives each decision an id that plans cite
  rule: >-
    Give each an id, from `DD-1` on
  code: packages/planning/src/checks/decisions.ts#checkDecisions
- behaviour: Names threats at each boundary
  rule: >-
    For each place where outside input enters, name the threat
