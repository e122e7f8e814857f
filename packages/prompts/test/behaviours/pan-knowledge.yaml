- behaviour: Answers from retrieved passages, with citations
  rule: cite each claim as `file:line`, from lines that you have read
  code: packages/workflow/src/hindsight/retrieve.ts#retrieve
- behaviour: Admits it when the record is silent
  rule: If the record does not say, answer that
- behaviour: Carries a discussion over several turns
  rule: Then keep the turn
  code: packages/workflow/src/hindsight/conversation.ts#discuss
- behaviour: Distils a playbook from what was recorded
  rule: A lesson says what to do and why, with its citation.
  code: packages/workflow/src/hindsight/lessons.ts#lessonsIn
