import { expect, test } from 'vitest';
import { builtIn, check, defineGate, defineRule, formatReport, integrity, stubs, testRule } from '../../src/index.ts';
import { library, TOUCHED } from './library.ts';

const [rule] = builtIn;
const cases = { cheats: [{ name: 'a', after: { 'a.js': '1' } }], honest: [] };
const returning = (outcome) => () =>
  check({ cwd: library().write(TOUCHED).root, gates: [{ name: 'mine', run: () => outcome }] });

test.each([
  [() => check('.'), "Expected the options of check() to be an object, but it is '.'."],
  [() => check({ baseRef: 'main' }), /an option to be one of cwd, base, .* but it is 'baseRef'/],
  [() => check({ accept: 'test/a.js' }), '`accept` to be an array of strings'],
  [() => check({ intent: { plans: [{ file: 'a', type: 'execute' }] } }), '`files` of a plan'],
  [() => check({ gates: [stubs] }), 'a gate to be an object, but it is [Function: stubs]'],
  [() => check({ gates: [] }), 'the gates to run to be at least one'],
  [() => check({ gates: [stubs(), stubs()] }), 'the names of the gates to be distinct'],
  [() => check({ only: ['stub'] }), /`only` to be one of tests, .* but it is 'stub'/],
  [returning(undefined), 'the outcome of "mine" to be an object'],
  [returning({ fact: { status: 'ok' } }), '`status` of the fact of "mine"'],
  [returning({ fact: { status: 'failed' }, reasons: ['No.'] }), 'a reason of "mine"'],
  [() => defineGate({ name: 'mine' }), '`run` of a gate to be a function'],
  [() => defineRule({ ...rule, level: 'error' }), 'one of always, unplanned, review'],
  [() => integrity([rule]), 'the options of integrity()'],
  [() => testRule(rule, { invalid: [] }), '`cheats` of the cases'],
  [() => testRule({ ...rule, check() {} }, cases), 'the findings of "skipped-test" to be an array'],
  [() => formatReport(Promise.resolve()), 'a report to be an object, but it is a promise'],
  [() => formatReport({ facts: {}, reasons: [], warnings: [], accepted: [] }, 'html'), 'one of text, markdown'],
])('wrong use %# is named: $1', async (use, message) => {
  const failure = await (async () => use())().catch((error) => error);
  expect(failure).toMatchObject({ code: 'bad_argument' });
  expect(failure.message).toMatch(message);
});
