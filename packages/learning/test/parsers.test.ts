import { createFolder } from '@pan/fixtures';
import { PanError } from '@pan/store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readIdea } from '../src/experiments/idea.ts';
import { entriesIn, lineOf, withLines, without } from '../src/memory/log.ts';
import { learningsIn, withLearning, withoutLearning } from '../src/promoted/topic.ts';
import { lessonText } from '../src/wording.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };
const PIECES = [
  ...['\n', '\r\n', '\n\n', ' ', '\t', '\uFEFF', 'é', 'word', '- ', '1. ', '# ', '## ', '---\n', '`', '**', ','],
  ...[
    '## Entries\n',
    '2026-01-02: ',
    '<!-- cites: a -->',
    '<!-- evidence: b -->',
    '## P-1: ',
    '**Rule:** ',
    'budget: 7',
  ],
];
const typed = fc.array(fc.constantFrom(...PIECES), { maxLength: 25 }).map((pieces) => pieces.join(''));
const lesson = typed.map((text) => lessonText(`Mind ${text}`, 'lesson').replace(/\s+/g, ' ').trim());
const plain = ({ start, end, ...entry }) => entry;

test('a lesson comes back from any log as it went in, and leaves the others as they were', () =>
  fc.assert(
    fc.property(typed, lesson, (log, text) => {
      const entry = { date: '2027-01-02', text, cites: ['a b.js#c'], evidence: null };
      const longer = withLines(log, 'pan-planner', [lineOf(entry)]);
      const entries = entriesIn(longer);
      expect(entries.map(plain)).toEqual([...entriesIn(log).map(plain), entry]);
      expect(entriesIn(without(longer, entries.slice(0, -1))).map(plain)).toEqual([entry]);
    }),
    RUNS,
  ));

test('a rule goes into any topic and out again, and leaves the others as they were', () =>
  fc.assert(
    fc.property(typed, lesson, (topic, rule) => {
      const learning = {
        id: 'P-2',
        summary: 'S',
        rule,
        agents: ['a'],
        cites: ['b#c', 'd'],
        evidence: 'E',
        promoted_at: 'T',
      };
      const longer = withLearning(topic, 'general', learning);
      expect(learningsIn(longer)).toEqual([...learningsIn(topic), learning]);
      expect(learningsIn(withoutLearning(longer, 'P-2') ?? '')).toEqual(learningsIn(topic));
    }),
    RUNS,
  ));

test('an idea is refused by name, or has no budget that was not typed', () => {
  const folder = createFolder();
  return fc.assert(
    fc.asyncProperty(fc.oneof(typed, fc.uint8Array()), async (content) => {
      const idea = await readIdea(folder.write({ idea: content }).path('idea')).catch((error) => error);
      if (idea instanceof Error) expect(idea).toBeInstanceOf(PanError);
      else if (idea.budget) expect(idea.text).toMatch(/^\s*---.*budget: 7.*---.*\S/s);
    }),
    RUNS,
  );
});
