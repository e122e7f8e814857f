import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { plannedShop, WORK } from '../gates/shop.ts';
import { FLOATS, LEDGER, listed, report } from './reports.ts';

const PAN = fileURLToPath(new URL('../../dist/pan-tools.cjs', import.meta.url));
const WORDINGS = ['Cents drift, as floats are summed', 'The sum is not rounded', 'Floating point error in the sum'];
// Long enough to read that writers without a lock would overlap.
const EARLIER = '{"v":1,"type":"plan_check","phase":"0","plans":{}}\n'.repeat(50_000);

test('processes that record at once after a torn line lose nothing, and agree on one id for one fault', async () => {
  const shop = plannedShop().write({ ...WORK, [LEDGER]: `${EARLIER}{"v":1,"type":"finding","id":"f-1` });
  const writers = [...WORDINGS, ...WORDINGS].map((summary, at) => {
    const findings = [
      { ...FLOATS, summary },
      { ...FLOATS, symbol: `own${at}`, file: `src/${at}.js` },
    ];
    shop.write({ [`${at}.md`]: report(findings, { verdict: 'pass_with_warnings' }) });
    return promisify(execFile)(process.execPath, [PAN, 'findings', 'record', `${at}.md`, '--phase', '1'], {
      cwd: shop.root,
    });
  });
  const printed = (await Promise.all(writers)).map(({ stdout }) => JSON.parse(stdout));
  expect(printed.flatMap(({ opened }) => opened)).toHaveLength(writers.length + 1);
  expect(await listed(shop)).toHaveLength(writers.length + 1);
  expect(shop.read(LEDGER).slice(EARLIER.length).trimEnd().split('\n')).toHaveLength(1 + 3 * writers.length);
});
