import { Workbench } from '@pan/repo';
import { expect, test } from 'vitest';
import { BEHAVIOURS, carryClaims } from '../src/evolve/claims.ts';
import { pathsOf } from '../src/evolve/variant.ts';
import { smallPan } from './estate.ts';

const PROMPT = 'agents/judge.md';
const TABLE = `${BEHAVIOURS}judge.yaml`;
const { shipped, variant } = pathsOf(PROMPT);
const OLD = 'Look for fixed return values and empty handlers. Read each assertion.\n';
const ROWS = `- behaviour: Looks for stubs
  rule: >-
    Look for fixed return values
- behaviour: Reads the tests
  rule: Read each assertion
- behaviour: Ends in a verdict
  rule: Said by an include
`;

const carried = async (text) => {
  const { estate } = await smallPan({ [shipped]: OLD, [variant]: text, [TABLE]: ROWS });
  return Workbench.use(estate.project.repo, async (bench) => carryClaims(await bench.tree('HEAD'), PROMPT));
};

test('a claim follows its sentence into a rewording, and no other row changes', async () => {
  const { tables, moved, dropped } = await carried(
    'Be brief. Hunt for empty handlers, and\nreturn values that are fixed. Read each assertion.\n',
  );
  const heir = 'Hunt for empty handlers, and return values that are fixed.';
  expect([...tables]).toEqual([[TABLE, ROWS.replace('Look for fixed return values', heir)]]);
  expect([moved, dropped]).toEqual([[expect.stringContaining(heir)], []]);
});

test('a claim is not handed to a sentence that says something else', async () => {
  expect(await carried('Look for kindness. Read each assertion.\n')).toMatchObject({ dropped: ['Looks for stubs'] });
});
