- behaviour: Derives phases from the requirements
  rule: >-
    Let the requirements decide what the phases are.
- behaviour: Leaves no requirement out, and repeats none
  rule: >-
    Every v1 requirement goes in exactly one phase.
  code: packages/planning/src/checks/roadmap.ts#checkRoadmap
- behaviour: Writes success criteria that a user can observe
  rule: >-
    Work back from each goal to two to five success criteria
- behaviour: Sizes the roadmap by the configured depth
  code: packages/planning/src/checks/roadmap.ts#sizeAt
- behaviour: Prefers slices to layers
  rule: >-
    Each phase is a slice that works from end to end
- behaviour: Writes first, and revises after the user has seen it
  rule: >-
    Write the file before you report
- behaviour: Has the roadmap approved before it is committed
  rule: >-
    start it again with those until they agree
  in: new-project
- behaviour: Keeps decimal numbers for inserted phases
  rule: >-
    decimals are for phases that are inserted later
