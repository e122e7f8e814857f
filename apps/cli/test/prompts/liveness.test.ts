import { expect, test } from 'vitest';
import { inventory, orphansIn } from './orphans.ts';

const shipped = inventory();
const orphans = orphansIn(shipped);

test('everything that is shipped has a user', () => expect(orphans).toEqual([]));

test.each([
  ['agents', { name: 'pan-potter' }, 'nothing starts pan-potter'],
  ['commands', { name: 'fire' }, 'no prompt or page has /pan:fire'],
  ['includes', 'glazes', 'nothing includes glazes'],
  ['verbs', { name: 'phase bake', run() {} }, 'no prompt or page has `pan phase bake`'],
  ['keys', 'workflow.kiln_heat', 'nothing reads the setting workflow.kiln_heat'],
  ['keys', 'pottery.verifier', 'nothing reads the setting pottery.verifier'],
])('an orphan among the %s is found', (kind, orphan, message) => {
  const found = orphansIn({ ...shipped, [kind]: [...shipped[kind], orphan] });
  expect(found.filter((one) => !orphans.includes(one))).toEqual([message]);
});
