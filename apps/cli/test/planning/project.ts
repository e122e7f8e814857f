import { createRepo } from '@pan/fixtures';

export const PLAN = `---
phase: 01-clay
plan: 01
type: execute
wave: 1
depends_on: []
files_modified: [src/clay.js]
autonomous: true
must_haves:
  truths: [{ truth: Clay is weighed, test: "test/clay.test.js::weighs" }]
---
<objective>Weigh clay</objective>
<task><name>Weigh</name><files>src/clay.js</files><action>Do it</action><verify>npm test</verify><done>Done</done></task>
`;

export const PLAN_FILE = '.planning/phases/01-clay/01-01-PLAN.md';

export function kiln(files = {}) {
  return createRepo({
    '.planning/ROADMAP.md':
      '- [ ] **Phase 1: Clay**\n- [ ] **Phase 2: Glazing**\n\n### Phase 1: Clay\n**Goal:** Clay is ready\n\n### Phase 2: Glazing\n\n### Phase 999.1: Shop\n',
    '.planning/STATE.md': '## Current Position\n\nPhase: 1 of 2 (Clay)\nStatus: Planning\n',
    [PLAN_FILE]: PLAN,
    'src/clay.js': '',
    ...files,
  });
}
