import { expect, test } from 'vitest';
import { parseVerdict } from '../src/verdict/index.ts';

const YAML = `agent: pan-reviewer
verdict: needs_fixes
findings:
  - class: logic
    severity: high
    file: src/cart.js
    line: 9
    summary: "The last item stays"
    evidence: "cart.pop()"`;

const fenced = (yaml = YAML) => `\`\`\`pan-verdict\n${yaml}\n\`\`\`\n`;
const REPORT = `# Review\n\n${fenced()}`;
const PASS = fenced('agent: pan-reviewer\nverdict: pass\nfindings: []');
const flow = (fields) =>
  fenced(`agent: pan-reviewer\nverdict: needs_fixes\nfindings:\n  - { class: logic, severity: high, ${fields} }`);
const parse = (text) => parseVerdict(text, 'review.md');

test.each([
  ['CRLF and a byte order mark', `\uFEFF${fenced().replaceAll('\n', '\r\n')}`],
  [
    'other letter case',
    REPORT.replace('pan-verdict', 'PAN-Verdict')
      .replace('verdict: needs_fixes', 'Verdict: Needs Fixes')
      .replace('high', 'HIGH'),
  ],
  ['tildes, and a language', REPORT.replaceAll('```', '~~~').replace('pan-verdict', 'yaml pan-verdict')],
  ['an indented fence', REPORT.replace(/^/gm, '    ')],
  ['no-break spaces', fenced(YAML.replaceAll(' ', '\u00A0'))],
  ['tabs', REPORT.replace(/^ {2}/gm, '\t')],
  ['words after it', `${REPORT}\nTell me if you want more.\n`],
  ['the same block twice', REPORT + REPORT],
  ['a draft before it', PASS + REPORT],
  ['the template before it', fenced('agent: <name>\nverdict: pass | needs_fixes') + REPORT],
  ['an example after it', `${REPORT}\`\`\`\`markdown\n${PASS}\`\`\`\`\n`],
  ['an example in a fence as long as its own', `\`\`\`markdown\n${PASS}\`\`\`\n${REPORT}`],
  ['a quotation after it', REPORT + PASS.replace(/^/gm, '> ')],
  ['the line in the path', REPORT.replace('cart.js\n    line: 9', 'cart.js:9-12')],
  [
    'other names for things',
    REPORT.replace('class', 'category').replace('high', 'error').replace('line: 9', 'line: L9'),
  ],
  ['flow style', flow('file: src/cart.js, line: 9, summary: The last item stays, evidence: cart.pop()')],
  [
    'wrapped flow style',
    flow('file: src/cart.js, line: 9,\n      summary: "The last item stays", evidence: "cart.pop()"'),
  ],
  ['backticks and comments', REPORT.replace('src/cart.js', '`src/cart.js`').replace('high', 'high  # critical | high')],
  [
    'fields that PAN does not know',
    flow('file: `src/cart.js`, line: 9, summary: "The last item stays", fix: "a, file: b", evidence: "cart.pop()"'),
  ],
  ['empty lists', fenced(`${YAML}\nresolutions:\ndeclined: none`)],
])('a block reads the same with %s', (_, text) => {
  expect(parse(text)).toEqual(parse(REPORT));
  expect(parse(text).findings).toMatchObject([{ severity: 'high', file: 'src/cart.js', line: 9 }]);
});

test.each([
  'clear(): leaves an item: the last',
  '`clear` breaks, badly, on {a: 1} and [1, 2]',
  "it's like #12, isn't it",
  '"total" is "wrong"',
  '*args and @param are &ignored',
])('unquoted prose is kept whole: %s', (summary) => {
  expect(parse(REPORT.replace('"The last item stays"', summary)).findings[0].summary).toBe(summary);
  expect(parse(flow(`summary: ${summary}, line: 9`)).findings).toMatchObject([{ summary, line: 9 }]);
});

test.each([
  ['|\n      ```js\n      summary: a\n      ```', '```js\nsummary: a\n```'],
  ['first: this\n      then: that', 'first: this then: that'],
  ['"/\\d+\\.js/ says \\"no\\""', '/\\d+\\.js/ says "no"'],
  ['"say("hi")"', 'say("hi")'],
  ['\n      - one\n      - two', 'one\ntwo'],
])('evidence may be typed as %j', (typed, evidence) => {
  expect(parse(REPORT.replace('"cart.pop()"', typed)).findings[0].evidence).toBe(evidence);
});

test('a block may be JSON, on one long line or an entry to a line', () => {
  const claim = { class: 'logic', severity: 'low', summary: 'At a, file: b', evidence: 'é\u0007\\d' };
  const findings = Array(200).fill(claim);
  expect(parse(fenced(JSON.stringify({ agent: 'a', verdict: 'pass', findings }))).findings).toEqual(findings);
  expect(parse(fenced(`agent: a\nverdict: pass\nfindings:\n  - ${JSON.stringify(claim)}`)).findings).toEqual([claim]);
});

test('what a lens declined may be sentences, entries or lists by lens', () => {
  const declined = (yaml) => parse(fenced(`${YAML}\ndeclined:${yaml}`)).declined;
  expect(declined(' [The UI]')).toEqual([{ what: 'The UI' }]);
  for (const yaml of [
    '\n  - { lens: Edge cases, what: The UI }',
    '\n  edge_cases: [The UI]\n  intent: []',
    '\n  - edge_cases: The UI',
  ])
    expect(declined(yaml)).toEqual([{ lens: 'edge_cases', what: 'The UI' }]);
});

const resolving = (evidence) => fenced(`${YAML}\nresolutions:\n  - id: f-1\n    status: resolved${evidence}`);

test.each([
  ['there is no pan-verdict block', undefined, 'All good.'],
  ['inside another fence', 2, `\`\`\`\`\n${PASS}\`\`\`\``],
  ['never closed', 3, REPORT.slice(0, -4)],
  ['the last one, at line 14, leaves out', 3, REPORT + PASS],
  ['agent is missing', 1, fenced('')],
  ['agent is pan-executor', 4, REPORT.replace('reviewer', 'executor')],
  ['verdict is "maybe"', 5, REPORT.replace('needs_fixes', 'maybe')],
  ['verdict is given twice', 6, REPORT.replace('findings', 'verdict: pass\nfindings')],
  ['issues is not a key', 6, REPORT.replace('findings', 'issues')],
  ['findings is not a list', 4, fenced('agent: a\nverdict: pass\nfindings: one or two')],
  ['findings[0] has no fields', 5, fenced('agent: a\nverdict: pass\nfindings:\n  - It breaks')],
  ['findings[0].severity is "urgent"', 8, REPORT.replace('high', 'urgent')],
  ['findings[0].summary is missing', 7, REPORT.replace('summary', 'sumary')],
  ['findings[0].line is "near the top"', 10, REPORT.replace('9', 'near the top')],
  ['line cannot be read', 10, REPORT.replace('line: 9', 'line: 9: 10')],
  ['summary cannot be read', 11, REPORT.replace('stays"', 'stays')],
  ['resolutions[0].evidence is missing', 12, resolving('')],
  ['resolutions[0].evidence is missing', 14, resolving('\n    evidence: " "')],
  ['which shows nothing', 14, resolving('\n    evidence: It has been fixed.')],
  ['findings is given twice', 5, fenced('agent: a\nverdict: pass\nFindings: []\nfindings: []')],
  ['is over 4000 characters', 11, REPORT.replace('stays', 'x'.repeat(4000))],
  ['over the limit', 1, fenced(`agent: ${'x'.repeat(5_000_000)}`)],
  ['over the limit', 2, fenced(`agent: ${'['.repeat(5000)}`)],
])('it is refused with "%s" at line %s', (message, line, text) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: 'invalid_verdict', line, message: expect.stringContaining(message) }),
  );
});
