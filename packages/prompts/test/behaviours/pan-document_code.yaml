- behaviour: One agent maps a small project, and six share a large one
  code: packages/workflow/src/codebase/size.ts#estimateSize
  rule: Start one {{agent pan-document_code}} for each focus, side by side
  in: map-codebase
- behaviour: Each focus has its own documents
  code: packages/workflow/src/codebase/focuses.ts#FOCUSES
- behaviour: Gives rules to follow, not observations
  rule: 'Prescribe: "Name handlers `onThing`"'
- behaviour: Shows a file for each claim
  rule: Back each claim with a path from the project's root, in backticks
  code: packages/workflow/src/docs/lint.ts#lintDocs
- behaviour: Keeps to the present
  rule: Describe the code as it is today, with no history and no plans.
- behaviour: Leaves secrets unread
  rule: Never open a file that holds secrets
- behaviour: Writes its own files, and hands back little
  rule: Write each document to disk yourself
- behaviour: Reports cycles and coupling from a count
  code: packages/workflow/src/codebase/coupling.ts#analyzeImports
