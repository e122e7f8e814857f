import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { plannedShop, WORK } from '../gates/shop.ts';
import { FLOATS, LEDGER, listed, report } from './reports.ts';

const PAN = fileURLToPath(new URL('../../dist/pan-tools.cjs', import.meta.url));
const WORDINGS = ['Cents drift, as floats are summed', 'The sum is not rounded', 'Floating point error in the sum'];

test('processes that record at once after a torn line lose nothing, and agree on one id for one fault', async () => {
  const shop = plannedShop().write({ ...WORK, [LEDGER]: '{"v":1,"type":"finding","id":"f-1' });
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
  await Promise.all(writers);
  expect(await listed(shop)).toHaveLength(writers.length + 1);
  expect(shop.read(LEDGER).trimEnd().split('\n')).toHaveLength(1 + 3 * writers.length);
});
