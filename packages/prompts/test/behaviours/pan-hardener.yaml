- behaviour: Audits the changed files by STRIDE and the OWASP Top 10
  rule: go through the OWASP Top 10 for what that missed
- behaviour: Reports every security finding, since none is suppressed
  rule: Report every weakness with class `security`
  code: packages/findings/src/findings.ts#isNeverSuppressed
- behaviour: What it alone saw is never outvoted
  code: packages/findings/src/tally.ts#tally
- behaviour: Changes no code
  code: packages/workflow/src/guard/rules/judges.ts#judgesOnlyReport
