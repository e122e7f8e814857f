- behaviour: Judges independently of the designer
  rule: >-
    and tell it nothing more
  in: design-phase
- behaviour: Checks the design against the code
  rule: >-
    Check what the design says of the code against the code.
- behaviour: Changes nothing but its report
  rule: >-
    You write one report and change nothing else.
  code: packages/workflow/src/guard/rules/judges.ts#judgesOnlyReport
