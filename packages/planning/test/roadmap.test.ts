import { describe, expect, test } from 'vitest';
import { parseRoadmap } from '../src/index.ts';
import { ROADMAP } from './tree.ts';

const phasesOf = (text) => parseRoadmap(text, 'roadmap.md').phases;

/** Such as "shipped 1, open 2x, open 3", where x is a tick. */
const listed = (text) =>
  phasesOf(text)
    .map(({ standing, id, ticked }) => `${standing} ${id}${ticked && standing !== 'shipped' ? 'x' : ''}`)
    .join(', ');

test('reads a phase in both spellings of its labels', () => {
  const [clay, glazing] = phasesOf(ROADMAP);
  expect(clay).toMatchObject({
    name: 'Clay',
    goal: 'Clay can be prepared',
    criteria: ['Clay is wedged', 'Clay is weighed'],
    requirements: ['CLY-01', 'GLZ-01'],
    line: 13,
  });
  expect(glazing).toMatchObject({ goal: 'Pots are glazed', dependsOn: 'Phase 1', requirements: ['GLZ-01', 'GLZ-02'] });
  expect(glazing.section).toMatch(/^### Phase 2: Glazing\n.*\*\*Plans:\*\* TBD$/s);
});

test.each([
  ['CRLF', ROADMAP.replaceAll('\n', '\r\n')],
  ['CR', ROADMAP.replaceAll('\n', '\r')],
  ['a BOM', `\uFEFF${ROADMAP}`],
])('gives the same values with %s', (_, text) => {
  expect(phasesOf(text)).toEqual(phasesOf(ROADMAP));
});

test.each([
  ['GLZ-01..03', ['GLZ-01', 'GLZ-02', 'GLZ-03']],
  ['GLZ-UI-01 through GLZ-UI-02', ['GLZ-UI-01', 'GLZ-UI-02']],
  ['R1; G2Z-F01, REQ-GLAZE (not UTF-8)', ['R1', 'G2Z-F01', 'REQ-GLAZE']],
  ['GLZ-01,\n  GLZ-02', ['GLZ-01', 'GLZ-02']],
  ['\n- GLZ-01: in UTF-8\n- **GLZ-02** — more', ['GLZ-01', 'GLZ-02']],
  ['GLZ-01, glz-02 and Glz-03a, from phase-2', ['GLZ-01', 'GLZ-02', 'GLZ-03a']],
  ['GLZ\u201101, GLZ–02–03', ['GLZ-01', 'GLZ-02', 'GLZ-03']],
  ['RÉD-01, re\u0301d-02, ТР-03', ['RÉD-01', 'RÉD-02', 'ТР-03']],
  ['TBD', []],
])('reads the requirements %j', (written, ids) => {
  expect(phasesOf(`### Phase 1: A\n- **Requirements**: ${written}\n`)[0].requirements).toEqual(ids);
});

describe('what is a phase', () => {
  test.each([
    ['headings of mixed levels', '## Phase 1: A\n#### Phase 02 — B\n### Phase 3 C', 'open 1, open 2, open 3'],
    [
      'marks in headings',
      '### Phase 1: A ✅ COMPLETE (2031-05-09)\n### Phase 2: B (Completed)\n### Phase 3: Show ✅ for (done items)',
      'open 1x, open 2x, open 3',
    ],
    ['a checklist alone', '- [x] Phase 1: A (2/2 plans)\n- [~] **Phase 2: B** - text', 'open 1x, open 2'],
    ['a table alone', '| Phase | Name | Time |\n|--|--|--|\n| 4 | Glazing | 1 week |', 'open 4'],
    [
      'one only in the progress table',
      '### Phase 1: A\n\n| Phase | Plans | Status |\n|-|-|-|\n| 2. B | 1/1 | ✅ Done |',
      'open 1, open 2x',
    ],
    [
      'a continuation and a range',
      '### Phase 4: A\n### Phase 4 (continued): A\n### Phase 4.2–4.3: B',
      'open 4, open 4.2',
    ],
    ['not a fence', '### Phase 1: A\n\n- a\n  ```md\n  ### Phase 9: No\n  ```\n~~~\n- [ ] Phase 8: No\n~~~', 'open 1'],
    ['not a comment or frontmatter', '---\n### Phase 7: No\n---\n<!--\n### Phase 9: No\n-->\n### Phase 1: A', 'open 1'],
    ['not a to-do', '- [ ] Phase 1 needs a look\n### Phase 2: B\n## Todos\n- [x] Phase 2: ask', 'open 2'],
    ["not the user's table", '### Phase 1: A\n\n| Kiln | Status |\n|-|-|\n| 2 | Complete |', 'open 1'],
    [
      "the checklist's order",
      '- [ ] Phase 1: A\n- [ ] Phase 3: C\n- [ ] Phase 2: B\n### Phase 1.1: D',
      'open 1, open 1.1, open 3, open 2',
    ],
    ['backlog', '### Phase 1: A\n### Phase 999.1: B\n## Backlog\n### Phase 7: C', 'open 1, backlog 7, backlog 999.1'],
  ])('%s', (_, text, expected) => {
    expect(listed(text)).toBe(expected);
  });
});

describe('milestones', () => {
  const fold = (summary, body) => `<details>\n<summary>${summary}</summary>\n${body}\n</details>\n`;

  test.each([
    ['shipped in a fold', `${fold('✅ v1.0 - SHIPPED', '- [x] Phase 1: A')}### Phase 2: B`, 'shipped 1, open 2'],
    ['open in a fold', fold('🚧 v1.1 Kiln', '- [x] Phase 1: A\n- [ ] Phase 2: B'), 'open 1x, open 2'],
    ['paused in a fold', `### Phase 1: A\n${fold('Paused', '### Phase 2: B')}`, 'open 1, open 2'],
    ['planned for later', '### 🚧 v1.1\n#### Phase 1: A\n### 📋 v2.0 (Planned)\n#### Phase 2: B', 'open 1, backlog 2'],
    ['planned, with nothing before it', '### 📋 v2.0 (Planned)\n#### Phase 2: B', 'open 2'],
    [
      'shipped by the overview',
      '- ✅ **v1.0** - Phases 1-2\n\n### Phase 1: A\n### Phase 2.1: B\n### Phase 3: C',
      'shipped 1, shipped 2.1, open 3',
    ],
    ['appended under a shipped heading', '## v1.0 (Shipped)\n### Phase 1: A ✅\n### Phase 2: B', 'shipped 1, open 2'],
    [
      'numbered from 1 again',
      `${fold('v1.0 shipped', '- [x] Phase 1: Clay')}\n## v2.0\n### Phase 1: Shop`,
      'shipped 1, open 1',
    ],
  ])('%s', (_, text, expected) => {
    expect(listed(text)).toBe(expected);
  });

  test('names the open one', () => {
    const text =
      '- ✅ **v1.0 MVP** - Phases 1-4\n- 🚧 **v1.1 Shop** - Phase 5\n- v1 requirements: 41\n\n### Phase 5: A';
    const { milestone, milestones } = parseRoadmap(text, 'roadmap.md');
    expect(milestone).toMatchObject({ version: 'v1.1', name: 'Shop' });
    expect(milestones).toHaveLength(2);
  });
});

test.each([
  ['a file', 'x\n'.repeat(2 ** 20 + 1)],
  ['a line', 'x'.repeat(20_000)],
  ['milestones', Array.from({ length: 501 }, (_, minor) => `## v1.${minor}\n`).join('')],
  ['nesting', `<!-- -->\n${'> '.repeat(100)}x`],
])('refuses %s past the limit', (_, text) => {
  expect(() => phasesOf(text)).toThrow(expect.objectContaining({ code: 'too_large', file: 'roadmap.md' }));
});

test('a fence that is never closed does not hide phases in silence', () => {
  expect(() => phasesOf('### Phase 1: A\n\n```\n1 -> 2\n\n### Phase 2: B\n')).toThrow(
    expect.objectContaining({ code: 'unclosed_block', line: 3 }),
  );
  expect(listed('### Phase 1: A\n\n```\n### Phase 2: B\n```\n')).toBe('open 1');
});

test.each([
  ['merge_conflict', '<<<<<<< HEAD\n- [x] Phase 1: Clay\n=======\n- [ ] Phase 1: Clay\n>>>>>>> main\n'],
  ['unclosed_block', '<details><summary>v1.0 (shipped)</summary>\n\n- [x] Phase 1: Clay\n\n### Phase 2: Shop\n'],
])('a roadmap that would seem further on than it is gives %s', (code, text) => {
  expect(() => phasesOf(text)).toThrow(expect.objectContaining({ code, line: 1 }));
});
