import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  meanOf,
  pairedDifference,
  pairedSignTest,
  passAtK,
  passHatK,
  powerN,
  sprt,
  wilson,
} from '../src/stats/index.ts';
import { seeded } from './random.ts';

const near = (value, digits = 4) => expect.closeTo(value, digits);

function choose(n, k) {
  let ways = 1n;
  for (let index = 0; index < k; index++) ways = (ways * BigInt(n - index)) / BigInt(index + 1);
  return ways;
}
const ratio = (top, bottom) => Number((top * 10n ** 15n) / bottom) / 1e15;

test.each([
  [3, 5, 0.2307, 0.8824],
  [4, 5, 0.3755, 0.9638],
  [81, 263, 0.2553, 0.3662],
  [1, 29, 0.0061, 0.1718],
])('wilson(%i, %i)', (successes, n, low, high) => {
  expect(wilson(successes, n)).toEqual({ low: near(low), high: near(high) });
});

test('wilson at its edges', () => {
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
  expect(wilson(0, 20)).toEqual({ low: 0, high: near(0.1611) });
  expect(wilson(100, 100)).toEqual({ low: near(0.963), high: 1 });
  expect(wilson(5e11, 1e12).high).toBeCloseTo(0.5 + 1.959963984540054 * 5e-7, 13);
  expect(wilson(3, 5, 0.99).low).toBeCloseTo(0.1686, 3);
});

test('pass@k, pass^k and the sign test agree with exact counting', () => {
  const sample = fc
    .integer({ min: 1, max: 150 })
    .chain((n) => fc.tuple(fc.constant(n), fc.nat(n), fc.integer({ min: 1, max: n })));
  const agrees = fc.property(sample, ([n, c, k]) => {
    expect(passHatK(n, c, k)).toBeCloseTo(ratio(choose(c, k), choose(n, k)), 12);
    expect(passAtK(n, c, k)).toBeCloseTo(1 - ratio(choose(n - c, k), choose(n, k)), 12);
    let tail = 0n;
    for (let count = 0; count <= Math.min(c, n - c); count++) tail += choose(n, count);
    expect(pairedSignTest(c, n - c).p).toBeCloseTo(Math.min(1, ratio(2n * tail, 2n ** BigInt(n))), 12);
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test('edges are exact, and large samples do not overflow', () => {
  expect([passAtK(5, 0, 3), passAtK(5, 5, 3), passHatK(5, 0, 3), passHatK(5, 5, 5)]).toEqual([0, 1, 0, 1]);
  expect(passAtK(1e12, 1, 2) / 2e-12).toBeCloseTo(1, 9);
  expect([passAtK(1e9, 5e8, 1e8), passHatK(1e9, 5e8, 1e8)]).toEqual([1, 0]);
  const p = (wins, losses) => pairedSignTest(wins, losses).p;
  expect([p(0, 0), p(7, 7), p(5, 0), p(0, 5), p(8, 2), p(5000, 0)]).toEqual([1, 1, 0.0625, 0.0625, 0.109375, 0]);
  expect(p(5100, 4900)).toBeCloseTo(0.04659, 4);
  expect(p(1000, 0) / 2 ** -999).toBeCloseTo(1, 9);
});

test('powerN', () => {
  expect([powerN(0.6, 0.8), powerN(0.8, 0.6), powerN(0.5, 0.6), powerN(0, 1)]).toEqual([79, 79, 385, 1]);
  expect(powerN(0.6, 0.8, { power: 0.9 })).toBe(106);
});

test("paired differences match Newcombe's examples, and means Student's table", () => {
  const difference = (both, wins, losses, neither) => pairedDifference({ both, wins, losses, neither });
  expect(difference(36, 12, 2, 0)).toEqual({ value: 0.2, low: near(0.0569), high: near(0.3404) });
  expect(difference(20, 12, 2, 16)).toEqual({ value: 0.2, low: near(0.0562), high: near(0.3292) });
  expect(meanOf([-1, 1]).high).toBeCloseTo(12.7062, 4);
  expect(meanOf([1, 2, 3, 4, 5])).toEqual({ value: 3, low: near(1.0368), high: near(4.9632) });
  expect(meanOf([1, 2, 3, 4, 5, 6]).high).toBeCloseTo(5.4633, 4);
});

test.each([
  [{ p0: 0.6, p1: 0.8 }, 0.05, 0.05],
  [{ p0: 0.65, p1: 0.95 }, 0.05, 0.05],
  [{ p0: 0.5, p1: 0.2, alpha: 0.025, beta: 0.2 }, 0.025, 0.2],
])('the SPRT of %o keeps its error rates in a simulation', (hypotheses, alpha, beta) => {
  const random = seeded(7);
  const RUNS = 4000;
  const share = (truth, wrong) => {
    let errors = 0;
    for (let run = 0; run < RUNS; run++) {
      let [successes, n, decision] = [0, 0, 'continue'];
      while (decision === 'continue') {
        if (random() < truth) successes++;
        ({ decision } = sprt(successes, ++n, hypotheses));
      }
      if (decision === wrong) errors++;
    }
    return errors / RUNS;
  };
  for (const [rate, promised] of [
    [share(hypotheses.p0, 'accept-p1'), alpha],
    [share(hypotheses.p1, 'accept-p0'), beta],
  ]) {
    expect(rate).toBeLessThan(promised * 1.1);
    expect(rate).toBeGreaterThan(promised / 4);
  }
});

test.each([
  [() => wilson(6, 5), 'successes must be a whole number from 0 to 5, but is 6.'],
  [() => wilson(1.5, 5), 'but is 1.5'],
  [() => wilson(1, Number.NaN), 'n must be'],
  [() => wilson('3', 5), 'but is "3"'],
  [() => passAtK(5, 2, 6), 'k must be a whole number from 1 to 5'],
  [() => passHatK(0, 0, 1), 'n must be a whole number of 1 or more'],
  [() => pairedSignTest(-1, 2), 'wins must be'],
  [() => powerN(0.5, 0.5), 'are equal'],
  [() => powerN(60, 80), 'p1 must be a number from 0 to 1'],
  [() => sprt(1, 2, { p0: 0.5, p1: 0.5 }), 'are equal'],
  [() => sprt(1, 2), 'p0 must be'],
])('bad arguments are refused: %s', (call, message) => {
  expect(call).toThrow(message);
});
