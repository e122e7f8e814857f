import { createFolder } from '@pan/fixtures';
import { toSchemaReport } from '@pan/gates/mutation';
import { addToLedger } from '@pan/harness';
import { expect, test } from 'vitest';
import { messageFor } from '../src/autopilot/merged.ts';
import { ledgerOf } from '../src/rails/spending.ts';
import { gatherState } from '../src/report/gather.ts';
import { renderState } from '../src/report/render.ts';
import { addToInbox } from '../src/watch/inbox.ts';
import { logOf, smallPan, usageOf } from './estate.ts';
import { SMALL_PAN, SOURCE } from './small-pan.ts';

test('the report of a week', async () => {
  const { project, estate } = await smallPan();
  const reportOn = async (day, files) => {
    const state = await gatherState(estate, { ...files, now: new Date(`2020-03-${day}T06:00:00Z`) });
    return renderState({ ...state, commit: 'abcdef0' });
  };
  expect(await reportOn('02')).toMatch(/no earlier week.*no run of the harness.*spending is not known here/s);

  const tipping = { [SOURCE]: `${SMALL_PAN[SOURCE]}export function tip(total) {\n  return total / 10;\n}\n` };
  project.commit(messageFor('bot/mutants/0a', 'Test it', 'Why.'), tipping);
  project.git('revert', '--no-edit', project.commit(messageFor('bot/mutants/0b', 'Test it', 'Why.'), { b: '' }));
  project.git('switch', '--quiet', '--create', 'bot/mutants/0c');
  project.commit(messageFor('bot/mutants/0c', 'Test it', 'Why.'), { c: '' });
  project.git('switch', '--quiet', 'main');
  for (const name of ['0a', '0d-mutant-0d-1234567']) project.git('branch', `bot/mutants/${name}`);
  for (const day of ['01', '05']) await addToLedger(project.root, logOf('tip', 'failed', `2020-03-${day}T00:00:00Z`));
  await addToLedger(project.root, logOf('cart', 'passed'));
  await addToInbox(estate.home, [
    { at: '2020-02-01T00:00:00Z', row: 'old', fired: true, evidence: 'Long ago.', why: '' },
    { at: '2020-03-08T00:00:00Z', row: 'kiln', fired: true, evidence: '@kiln/cli is <b>out</b>.', why: 'Try it.' },
  ]);
  const spent = [usageOf(1, '2020-03-01T12:00:00Z'), usageOf(2, '2020-03-08T12:00:00Z')];
  await ledgerOf(estate).book('claude', spent, { run: 'bot/mutants/0a' });
  const mutants = ['killed', 'killed', 'survived', 'not_covered', 'no_compile'].map((status) => ({ status }));
  const files = createFolder({
    tests: '{ "numPassedTests": 41, "numFailedTests": 1 }',
    mutants: JSON.stringify(toSchemaReport({ mutants, sources: {} })),
  });

  const report = await reportOn('10', { tests: files.path('tests'), mutants: files.path('mutants') });
  expect(report).toMatchInlineSnapshot(`
    "# The state of PAN

    The week of 2020-03-09, at abcdef0.

    ## Trend

    | Week | Tests passed | Failed | Mutants reached | Survivors | Exports no test names |
    |---|---|---|---|---|---|
    | 2020-03-02 | not measured | not measured | not measured | not measured | 0 |
    | 2020-03-09 | 41 | 1 | 75% | 1 | 1 |

    ## Surface

    - No test names tip in packages/cart/src/index.js.

    ## Harness findings

    - tip (scripted), for 9 days: No tip.

    ## Watch

    - kiln: \`@kiln/cli\` is \\<b\\>out\\</b\\>. Try it.

    ## Autopilot

    | Lane | State | Merged | Reverted |
    |---|---|---|---|
    | mutants | open | 2 | 1 |
    | surface | waits for 2 more merged from mutants | 0 | 0 |
    | verbs | waits for 2 more merged from mutants | 0 | 0 |
    | docs | waits for 2 more merged from mutants | 0 | 0 |
    | findings | waits for 2 more merged from mutants | 0 | 0 |
    | prompts | waits for 2 more merged from mutants | 0 | 0 |

    - bot/mutants/0c waits for a person.
    - bot/mutants/0a was merged.
    - bot/mutants/0b was merged, and then reverted.

    It spent \\$2.00 in seven days, and \\$3.00 of this month's \\$10.00.
    "
  `);
  expect(await reportOn('10')).toBe(report);
});

test('work that was stopped waits for nobody, and the report tells of the kill switch', async () => {
  const { project, call } = await smallPan();
  project.git('branch', 'bot/docs/0a');
  project.git('switch', '--quiet', '--create', 'bot/docs/0b');
  project.commit('Half of it', { a: '' });
  project.git('switch', '--quiet', 'main');
  await call('stop');
  const { stdout } = await call('report');
  expect(stdout).toMatch(/kill switch is on.*0a is unfinished.*0b is unfinished/s);
  expect(stdout).not.toContain('waits for a person');
});
