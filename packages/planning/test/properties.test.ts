import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addPhase,
  attempt,
  checkPlanStructure,
  completePhase,
  parseConfig,
  parsePlan,
  parseRequirements,
  parseRoadmap,
  parseState,
  parseSummary,
  parseVerification,
} from '../src/index.ts';
import { plan, REQUIREMENTS, ROADMAP, STATE, tree } from './tree.ts';

const holds = (property, numRuns = 100) => fc.assert(property, { seed: 12, numRuns });

const SCRAPS = [
  ...['---', '```', '~~~', '<!--', '-->', '<details>', '</details>', '<summary>v1.0 shipped</summary>', '## Backlog'],
  ...['<task>', '<task type="', '</task>', '<verify>', '<automated>', '</verify>', '<files>', '<name>', '|| true'],
  ...['status: ', 'must_haves:', '  truths:', '    - ', 'gaps: [', 'a: &a', '*a', '? ', '{', '}', ']', '"', "'", ': '],
  ...['Phase 0', '999.1', '✅', '**', '|', '\t', '\u00A0', '\\', '\0', '__proto__', 'constructor: 1', '\n', '\n', '\n'],
];
const scraps = fc.array(fc.constantFrom(...SCRAPS), { maxLength: 6 }).map((parts) => parts.join(''));

/** A sound file with lines dropped, repeated and spoiled. */
function damaged(text) {
  const lines = text.split('\n');
  const edit = fc.tuple(fc.nat(lines.length - 1), fc.oneof(scraps, fc.constantFrom('', ...lines)), fc.boolean());
  return fc
    .array(edit, { maxLength: 8 })
    .map((edits) => edits.reduce((all, [at, put, adds]) => all.with(at, adds ? all[at] + put : put), lines).join('\n'));
}

const task = ({ name, command }) =>
  `<task type="auto">\n<name>${name}</name>\n<verify>\n<automated>${command}</automated>\n</verify>\n</task>\n`;
const PLAN = plan(
  'wave: 1\nmust_haves:\n  truths:\n    - truth: a\n      test: "a::b"',
  task({ name: 'a', command: 'b' }),
);
const VERIFICATION = plan('status: gaps_found\nre_verification:\n  previous_status: passed\ngaps:\n  - truth: a');

test.each([
  ['roadmap', parseRoadmap, ROADMAP],
  ['requirements file', parseRequirements, REQUIREMENTS],
  ['state', parseState, STATE],
  ['plan', (text, file) => [parsePlan(text, file), checkPlanStructure(parsePlan(text, file))], PLAN],
  ['summary', parseSummary, plan('key-files:\n  created: [a]', '## Concerns\n- a\n## Self-Check: FAILED')],
  ['verification', parseVerification, VERIFICATION],
  ['config', parseConfig, '{\n"workflow": {\n"verifier": false\n},\n"depth": "quick"\n}'],
])('a damaged %s is read or refused, and the same with CRLF and a BOM', (_, parse, sound) => {
  const outcome = (text) => {
    const { value, error } = attempt('file', () => parse(text, 'file'));
    return value ?? error.code;
  };
  holds(
    fc.property(damaged(sound), (text) => {
      expect(outcome(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(outcome(text));
    }),
  );
});

test('no damage turns a failed verification into a passed one', () => {
  const statusOf = (text) => attempt('file', () => parseVerification(text, 'file')).value?.status;
  holds(fc.property(damaged(VERIFICATION), (text) => statusOf(text) !== 'passed'));
});

const code = fc
  .array(fc.constantFrom('a', 'é', ' && ', 'List<T>', ' < ', ' > ', '"', '$1', '&', '/', '#', ': '), { maxLength: 8 })
  .map((parts) => `x${parts.join('')}x`);

test('tasks are read back as they were written, whatever code they hold', () => {
  holds(
    fc.property(fc.array(fc.record({ name: code, command: code })), (tasks) => {
      const read = parsePlan(plan('', tasks.map(task).join('')), 'file').tasks;
      expect(read.map(({ name, verify }) => ({ name, command: verify.command }))).toEqual(tasks);
    }),
  );
});

test('quoted frontmatter is read back as it was written', () => {
  holds(
    fc.property(fc.array(fc.oneof(code, fc.constantFrom('03', '4.10', 'null', 'no'))), (names) => {
      expect(parsePlan(plan(`changes_behaviour: ${JSON.stringify(names)}`), 'file').changesBehaviour).toEqual(names);
    }),
  );
});

test('whatever a roadmap looks like, completing a phase ticks it and adding one lists it', async () => {
  const { planning, project } = tree({ 'ROADMAP.md': '' });
  const open = () => planning.phases().map(({ id, ticked }) => [id, ticked]);
  await holds(
    fc.asyncProperty(damaged(ROADMAP), async (text) => {
      project.write({ '.planning/ROADMAP.md': text });
      const before = attempt('file', open).value;
      fc.pre(before?.length > 0);
      const [[first]] = before;
      await completePhase(planning, first, { requirements: [] });
      expect(open()).toEqual(before.with(0, [first, true]));
      const { phase_number, code } = await addPhase(planning, 'More').catch((error) => error);
      if (code === 'unclosed_block') expect(open()).toEqual(before.with(0, [first, true]));
      else expect(open()).toContainEqual([phase_number?.replace(/^0/, '') ?? code, false]);
    }),
    15,
  );
});
