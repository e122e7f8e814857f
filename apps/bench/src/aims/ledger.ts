import { built, writing } from '../cases/stages.ts';
import { ledger } from '../inputs/records.ts';
import { inTurns } from '../measure/samples.ts';
import { World } from '../measure/world.ts';
import type { Aim } from './aim.ts';

const EVENTS = 100_000;

export const ledgerAim: Aim = {
  name: 'ledger',
  measure: ({ seed, clock, effort }) =>
    World.use({ seed, phases: 200 }, async (world) => {
      const recordingInto = (events: number) => {
        const stage = built.after(writing((shape) => ({ '.planning/findings.jsonl': ledger(events, shape) })));
        return async () => {
          await world.enter(stage);
          // Or the append would wait for the whole ledger to reach the disk.
          await world.run({ line: 'sync .planning/findings.jsonl' });
          return world.run({ line: 'pan findings record ~/review.md --phase {phase}' });
        };
      };
      const contenders = { half: recordingInto(EVENTS / 2), all: recordingInto(EVENTS) };
      const { half, all } = await inTurns(contenders, effort({ runs: 5, ms: 4_000 }));
      return [
        {
          what: 'Recording into a ledger of 100,000 events',
          value: all[clock],
          unit: 'ms',
          bound: 'at most',
          limit: 1000,
        },
        {
          what: 'Recording into 100,000 events, against 50,000',
          value: all[clock] / half[clock],
          unit: '×',
          bound: 'at most',
          limit: 2,
        },
      ];
    }),
};
