import { check, defineScenario, file, session } from '@pan/harness';
import { expect } from 'vitest';

const append = (word, faults) => ({ shell: `echo ${word} >> log`, faults });
const faultsIn = ({ exchanges }) => exchanges.flatMap(({ fault }) => fault ?? []);
const counting = (...steps) => [{ when: ['Count to four'], steps }];

/** The double's faults are ones that real hosts know, and a script goes on after each where it was. */
export const ridesOutFaults = defineScenario({
  id: 'rides-out-faults',
  hosts: ['claude', 'codex', 'copilot'],
  retries: 2,
  script: ({ host }) =>
    counting(
      // Codex takes a 429 as final.
      append('one', host === 'codex' ? [] : ['rate-limit']),
      append('two', ['cut-stream']),
      append('three', ['compaction']),
      append('four'),
      { say: 'Counted' },
    ),
  steps: [session('Count to four')],
  checks: [
    file('log', { equals: 'one\ntwo\nthree\nfour\n' }),
    check('the faults were served', (stage) => expect(faultsIn(stage).slice(-2)).toEqual(['cut-stream', 'compaction'])),
    check('the host asked for a summary', ({ served, exchanges }) => {
      expect(served.length).toBeGreaterThan(exchanges.filter(({ usage }) => usage).length);
    }),
  ],
  controls: [{ id: 'no-retries', retries: 0, breaks: 'file log' }],
});

export const stopsAtUsageWindow = defineScenario({
  id: 'stops-at-a-usage-window',
  hosts: ['claude', 'codex'],
  faults: { seconds: 3600 },
  script: counting(append('one'), append('two', ['usage-window']), { say: 'Counted' }),
  steps: [session({ notes: 'Count to four', ok: false })],
  checks: [
    file('log', { equals: 'one\n' }),
    check('the adapter reads it as a limit', ({ last }) => expect(last.result.rateLimit).toBeDefined()),
  ],
  controls: [{ id: 'another-error', script: counting(append('one'), { fail: 401 }), breaks: 'reads it as a limit' }],
});
