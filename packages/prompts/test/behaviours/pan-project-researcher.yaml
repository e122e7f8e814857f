- behaviour: Bounds the search, then records an assumption
  rule: >-
    Spend at most four searches or fetches on a question.
- behaviour: Is done when each question has a row, and writes no survey
  rule: >-
    Write a row for every question, and no survey or catalogue
  code: packages/planning/src/research/answers.ts#checkResearch
- behaviour: Takes at most five questions
  rule: >-
    add none of your own
  code: packages/planning/src/research/answers.ts#checkQuestions
- behaviour: Checks its answers before it returns
  rule: >-
    Run `pan verify document research
- behaviour: Has its errors sent back once, and then the work goes on
  rule: >-
    Send its errors back once
  in: new-project
- behaviour: Settles decisions and adds no scope
  rule: >-
    An answer settles a decision and adds no scope
- behaviour: Prefers official sources, and grades its confidence by them
  rule: >-
    Confidence is HIGH for code or official documentation
- behaviour: Compares a few products when asked about the market
  rule: >-
    of up to five comparable products
