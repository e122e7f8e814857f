import { describe, expect, test } from 'vitest';
import { parsePlan, parseRequirements, parseState, parseSummary, parseVerification } from '../src/index.ts';
import { plan, REQUIREMENTS, STATE } from './tree.ts';

const FILE = '.planning/phases/04.10-glazing/04.10-03-PLAN.md';
const PLAN = plan(
  `wave: 0
depends_on: [01, 4.10-02]
files_modified:
  - ./src/glaze.ts (new)
  - src\\mix.ts
requirements: GLZ-01, GLZ-02
changes_behavior: ["test/a.test.js::old"]
must_haves:
  truths:
    - Kiln choice: gas is cheaper
    - closes review item #4
    - truth: A glaze has a name
      test: "test/a.test.js::named"
  artifacts:
    - path: src/glaze.ts # the module
      min_lines: 10
      exports: [mix]
  key_links:
    - { from: src/mix.ts, to: src/glaze.ts, pattern: mix }`,
  `<tasks>
<task type="auto" id="1">
  <name>Mix a List<T></name>
  <files>src/glaze.ts, \`src/mix.ts\`</files>
  <action>Write a \`<task>\` a < b</action>
  <verify><automated>tsc &amp;&amp; npm test</automated><fails_when>exit 1</fails_when></verify>
<task type="checkpoint:human-verify"><verify>Look at it</verify></task>
</tasks></output>`,
);

describe('a plan', () => {
  test('is read as its writer meant it', () => {
    expect(parsePlan(PLAN, FILE)).toMatchObject({
      id: '04.10-03',
      wave: 0,
      dependsOn: ['01', '4.10-02'],
      filesModified: ['src/glaze.ts', 'src/mix.ts'],
      requirements: ['GLZ-01', 'GLZ-02'],
      changesBehaviour: ['test/a.test.js::old'],
      truths: [
        { text: 'Kiln choice: gas is cheaper', line: 11 },
        { text: 'closes review item #4' },
        { text: 'A glaze has a name', test: 'test/a.test.js::named' },
      ],
      artifacts: [{ path: 'src/glaze.ts', minLines: 10, exports: ['mix'], line: 16 }],
      keyLinks: [{ from: 'src/mix.ts', to: 'src/glaze.ts', pattern: 'mix' }],
      tasks: [
        {
          name: 'Mix a List<T>',
          line: 23,
          files: ['src/glaze.ts', 'src/mix.ts'],
          verify: { command: 'tsc && npm test', failsWhen: 'exit 1', line: 27 },
        },
        { type: 'checkpoint:human-verify', verify: { command: undefined } },
      ],
    });
  });

  test('is the same with CRLF and a BOM', () => {
    expect(parsePlan(`\uFEFF${PLAN.replaceAll('\n', '\r\n')}`, FILE)).toEqual(parsePlan(PLAN, FILE));
  });

  test('may have a comment above its frontmatter, or a flat list of must-haves', () => {
    expect(parsePlan(`<!-- draft -->\n${plan('must_haves: [It fires]')}`, FILE).truths).toMatchObject([
      { text: 'It fires', line: 3 },
    ]);
  });

  test.each([
    ['a reserved character', plan('wave: 1\nadded: [left-pad, @acme/kiln]'), 3, /reserved character @/],
    ['a key given twice', plan('wave: 1\nwave: 2'), 3, /unique/],
    ['no closing line', '---\nwave: 1\n', 1, /never closed/],
  ])('with %s is refused with file, line and cause', (_, text, line, cause) => {
    const error = { code: 'invalid_frontmatter', file: FILE, line, message: expect.stringMatching(cause) };
    expect(() => parsePlan(text, FILE)).toThrow(expect.objectContaining(error));
  });

  test.each([
    ['nesting', `a: ${'['.repeat(5000)}`],
    ['nested keys', '? '.repeat(5000)],
    ['size', `a: ${'x'.repeat(140_000)}`],
    ['aliases', `a: &a x\nb: [${'*a, '.repeat(101)}]`],
  ])('past the limit on %s is refused', (_, yaml) => {
    expect(() => parsePlan(plan(yaml), FILE)).toThrow(expect.objectContaining({ code: 'too_large' }));
  });
});

describe('a summary', () => {
  test.each(['key-files', 'key_files'])('claims files under %s', (key) => {
    const text = plan(
      `${key}:\n  created:\n    - src/a.ts - the parser\n  modified: [{ path: src/b.ts }]`,
      '## Self-Check: FAILED',
    );
    expect(parseSummary(text, 's.md')).toMatchObject({
      created: ['src/a.ts'],
      modified: ['src/b.ts'],
      selfCheck: 'failed',
    });
  });

  test('needs no frontmatter', () => {
    expect(parseSummary('# Done\n## Self-Check\n\nPASSED', 's.md')).toMatchObject({ created: [], selfCheck: 'passed' });
  });

  test.each([
    [plan('status: BLOCKED_SPEC_CONFLICT'), true],
    ['**Status:** BLOCKED_SPEC_CONFLICT', true],
    ['There was no BLOCKED_SPEC_CONFLICT.', false],
  ])('%j reports a conflict: %s', (text, blocked) => {
    expect(parseSummary(text, 's.md').blockedBySpecConflict).toBe(blocked);
  });
});

describe('a verification', () => {
  test.each([
    ['re_verification:\n  previous_status: gaps_found\nstatus: passed', 'passed', 4],
    ['status: looks-fine', 'looks-fine', 2],
    ['gaps:\n  - truth: x\n    status: passed', undefined, undefined],
  ])('%j has only its top-level status', (fields, status, statusLine) => {
    expect(parseVerification(plan(fields, 'status: passed'), 'v.md')).toMatchObject({ status, statusLine });
  });

  test('keeps what a person has to check, even if it says passed', () => {
    const checks = (list) =>
      parseVerification(plan(`status: passed\nhuman_verification: ${list}`), 'v.md').humanVerification;
    expect(checks('\n  - test: Look at the glaze')).toMatchObject([{ test: 'Look at the glaze' }]);
    expect(['[]', 'none', ''].flatMap(checks)).toEqual([]);
  });
});

describe('requirements', () => {
  test('have criteria, rows and a later version', () => {
    const { items, traceability } = parseRequirements(REQUIREMENTS, 'r.md');
    expect(items.map(({ id, deferred, criteria }) => [id, deferred, criteria.length])).toEqual([
      ['CLY-01', false, 1],
      ['GLZ-01', false, 1],
      ['GLZ-02', false, 1],
      ['WEB-01', true, 0],
    ]);
    expect(traceability[1]).toMatchObject({ ids: ['GLZ-01'], phases: ['2'], status: 'Pending' });
  });

  test.each([
    ['### GLZ-UI-01: text', ['GLZ-UI-01']],
    ['- R1: text', ['R1']],
    ['- [~] **GLZ-F01** (new): text', ['GLZ-F01']],
    ['- [x] **GLZ-01 / GLZ-02**: text', ['GLZ-01', 'GLZ-02']],
    ['- UTF-8 is used', []],
  ])('%s defines %j', (line, ids) => {
    expect(parseRequirements(line, 'r.md').items.map(({ id }) => id)).toEqual(ids);
  });
});

describe('a state', () => {
  test.each([
    'Phase: 4 of 6 (Glazing)',
    '**Current Phase:** 04',
    '- **Phase**: 04-glazing',
    'Phase: 04 (glazing) — DONE',
  ])('%s is at phase 4', (line) => {
    expect(parseState(`## Current Position\n${line}`, 's.md').currentPhase).toBe('4');
  });

  test('is read from its body when its frontmatter is invalid', () => {
    expect(parseState(STATE.replace('mine: kept', 'mine: a: b'), 's.md')).toMatchObject({
      status: 'In progress',
      decisions: [],
    });
  });
});

test('no-break spaces in frontmatter are spaces', () => {
  expect(parsePlan(plan('wave:\u00A02'), FILE).wave).toBe(2);
});
