- behaviour: Does not take existing for connected
  rule: parts that exist are not yet parts that are connected
  code: packages/workflow/src/audit/wiring.ts#auditWiring
- behaviour: Looks at the provider, the import and the use
  rule: it is exported, it is imported, and the import is really used
- behaviour: Follows each flow from input to display
  rule: from the input, through the handler and the store, back to what the user sees
- behaviour: Says exactly where a flow breaks
  rule: with the file and line where it breaks
- behaviour: Ties requirements to paths across phases, and names those with none
  rule: Map each requirement to the path across phases that serves it, and name those that touch one phase only.
  code: packages/workflow/src/audit/requirements.ts#auditRequirements
- behaviour: Only reads, and its word can only lower the audit
  rule: You change nothing
  code: packages/workflow/src/audit/audit.ts#auditMilestone
