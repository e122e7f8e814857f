import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classifyHostFailure, classifyRefusal } from '../src/decide/classify.ts';
import { decide, nextForPhases } from '../src/index.ts';
import { batchesOf } from '../src/phases/schedule.ts';

const NOW = '2031-05-09T12:00:00.000Z';
const open = { number: '1', name: 'One', plans: 1, plansHold: true, unbuilt: [], verification: 'passed' };
const SEEN = {
  work: { standing: { hasPhases: true, open }, pending: [], width: 4, branch: 'b' },
  now: NOW,
  deadline: '2031-05-10T00:00:00.000Z',
  limits: { max_usd: 50, max_usd_day: 200, max_units: 200, max_hours: 12 },
  spent_today: 0,
  since: 1,
};

/** What follows each failure in a row of them, until the loop stops. */
function courseOf(failed, before = [], seen = SEEN) {
  const course = [];
  for (const units = [...before]; ; ) {
    units.push(failed);
    const numbered = units.map((unit, index) => ({
      id: index + 1,
      round: index + 1,
      phase: '1',
      ended_at: NOW,
      ...unit,
    }));
    const decision = decide(nextForPhases, seen, numbered);
    if (decision.do === 'stop') return [...course, decision.reason].join(' ');
    const [{ step, escalation } = {}] = decision.jobs ?? [];
    course.push(
      step ? step + '+'.repeat(escalation ?? 0) : `${(Date.parse(decision.until) - Date.parse(NOW)) / 1000}s`,
    );
  }
}

const MEND = 'execute execute+ breaker';

test.each([
  ['assertion', { code: 'tests_failed', detail: '3 !== 4' }, MEND],
  ['assertion', { code: 'behaviour_changed' }, MEND],
  ['compile', { code: 'tests_failed', message: 'a.rs does not compile, so none of its tests ran.' }, MEND],
  ['timeout', { code: 'tests_not_run', fix: 'Raise `workflow.test_timeout`.' }, MEND],
  ['scope', { code: 'policy_changed' }, MEND],
  ['incomplete', { code: 'finding_open' }, MEND],
  ['integrity', { code: 'test_integrity' }, 'execute+ execute++ breaker'],
  ['unverified', { code: 'verification_stale' }, 'verify verify breaker'],
  ['missing_environment', { code: 'tests_not_run', detail: 'sh: 1: pytest: not found' }, 'execute needs_human'],
  ['approval', { code: 'approval_missing' }, 'needs_human'],
])('%s: %j', (failure, reason, course) => {
  const reasons = [{ message: '', fix: '', ...reason }];
  expect(classifyRefusal(reasons)).toBe(failure);
  expect(courseOf({ step: 'gate', ok: false, failure, reasons })).toBe(course);
});

const BUILT = [{ step: 'execute', ok: true }];

test.each([
  ['rate_limit', { rateLimit: {} }, '15s 30s 60s 120s 300s 600s 1200s 1800s 3600s 3600s host_error'],
  ['host_outage', { error: 'API Error: 529 Overloaded' }, '2s 10s host_error'],
  ['host_crash', { error: 'exited with code 139 at cli.js:429:1' }, 'verify host_error'],
  ['host_failure', { error: 'unexpected status 401 Unauthorized' }, 'host_error'],
  ['host_timeout', { timedOut: true }, 'timeout'],
  ['budget', { error: 'Claude Code stopped: (budget_exhausted)' }, 'verify budget_usd'],
])('%s: %j', (failure, session, course) => {
  expect(classifyHostFailure(session)).toBe(failure);
  expect(courseOf({ step: 'verify', ok: false, failure }, BUILT)).toBe(course);
});

test("does not wait for a reset that lies past the run's time, nor start a session after it", () => {
  const limited = { step: 'verify', ok: false, failure: 'rate_limit', resets_at: '2031-05-16T00:00:00.000Z' };
  expect(courseOf(limited, BUILT)).toBe('host_error');
  expect(courseOf(BUILT[0], [], { ...SEEN, deadline: NOW })).toBe('timeout');
});

describe('the scheduler', () => {
  const plansOf = (...lists) => lists.map((files, id) => ({ id: `${id}`, wave: 1, files }));

  test.each([
    [['src/a.js'], ['./src/A.js']],
    [['src'], ['src/a.js']],
    [['src/*.js'], ['src/a*']],
    [['**/*.js'], ['a.js']],
    [[], ['a.js']],
  ])('keeps %j and %j apart', (a, b) => {
    expect(batchesOf(plansOf(a, b), 4)).toEqual([['0'], ['1']]);
  });

  test('puts files with like names side by side', () => {
    expect(batchesOf(plansOf(['app/[id]/a.js'], ['app/[id]/a.json'], ['app2']), 4)).toEqual([['0', '1', '2']]);
  });

  test('runs each plan once, after the earlier ones of another wave or with a file in common', () => {
    const plan = fc.record({
      wave: fc.integer({ min: 1, max: 3 }),
      files: fc.subarray([...'abcdef'], { minLength: 1, maxLength: 2 }),
    });
    const property = fc.property(fc.array(plan), fc.integer({ min: 1, max: 4 }), (given, width) => {
      const plans = given.toSorted((a, b) => a.wave - b.wave).map((one, id) => ({ ...one, id: `${id}` }));
      const batches = batchesOf(plans, width);
      const turnOf = ({ id }) => batches.findIndex((batch) => batch.includes(id));
      expect(batches.flat().sort()).toEqual(plans.map(({ id }) => id).sort());
      expect(batches.filter((batch) => batch.length > width)).toEqual([]);
      for (const [index, later] of plans.entries())
        for (const earlier of plans.slice(0, index))
          if (earlier.wave < later.wave || earlier.files.some((file) => later.files.includes(file)))
            expect(turnOf(earlier)).toBeLessThan(turnOf(later));
    });
    fc.assert(property, { seed: 1 });
  });
});
