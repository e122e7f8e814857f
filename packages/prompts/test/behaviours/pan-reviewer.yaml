- behaviour: Changes no code
  rule: You write one report and change nothing else
  code: packages/workflow/src/guard/rules/judges.ts#judgesOnlyReport
- behaviour: Reviews what the phase changed, files that no summary lists included
  rule: the files that no summary lists
  code: packages/workflow/src/review/scope.ts#reviewScope
- behaviour: Takes the Review Focus and the costly concerns first
  rule: Begin with each plan's Review Focus, the executors' costliest concerns
- behaviour: Reports a finding that was dismissed before, and leaves the filtering to the recorder
  rule: Report it even if it was dismissed before
  code: packages/findings/src/suppressions.ts#suppressionsOf
- behaviour: Gives every finding a file and a line, small ones too
  rule: Report each fault once, with its file, line and enclosing symbol
- behaviour: Leaves documents alone unless they hold code
  rule: Skip prose documents, but for the code in them
- behaviour: Flags behaviour that nobody asked for
  rule: Behaviour that nobody asked for is a `scope` finding
- behaviour: Takes conventions from the project, and keeps design smells out of the verdict
  rule: A design smell is info
  code: packages/findings/src/claim.ts#verdictFor
- behaviour: Answers its earlier findings, which silence does not close
  rule: Silence leaves it open
  code: packages/findings/src/findings.ts#findingsIn
- behaviour: Backs a grave finding with a quotation or a failing input
  rule: quotes lines that exist, or gives an input and what comes of it
  code: packages/findings/src/examine.ts#examine
- behaviour: Asks whether the tests would fail
  rule: would the tests fail if the code were wrong?
- behaviour: Tries edge cases and failing paths
  rule: and each path on which something fails
- behaviour: Follows outside input
  rule: follow outside input to queries, shells, paths and pages
