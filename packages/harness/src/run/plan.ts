import { PanError, wholeNumber } from '@pan/store';
import type { Arm } from '../arms.ts';
import { defineScenario } from '../define.ts';
import { repeatedId } from '../repeated-id.ts';
import { rigNamed } from '../rigs/index.ts';
import { NO_OP, type Scenario } from '../scenario.ts';
import type { Assignment } from './trial.ts';

export interface PlanOptions {
  /** Of a scenario's hosts, the ones to run on. By default, all. */
  host?: string | readonly string[] | undefined;
  /** The default is 1. */
  repeat?: number | undefined;
  /** Of the first repeat. The default is 1. */
  seed?: number | undefined;
  /** Controls run once, on the first host, unless this is false. */
  controls?: boolean | undefined;
  /** The first is compared with each of the others. */
  arms?: readonly Arm[] | undefined;
}

/** Trials that are never parted: the arms of one repeat, or one control. */
export type Unit = [Assignment, ...Assignment[]];

const MAX_REPEAT = 100_000;

/** Every scenario's first repeat comes before any second one, so that a run that ends early has seen them all. */
export function plan(scenarios: readonly Scenario[], options: PlanOptions): Unit[] {
  const { repeat = 1, seed = 1, controls = true, arms = [] } = options;
  wholeNumber('repeat', repeat, { min: 1, max: MAX_REPEAT });
  wholeNumber('seed', seed, { max: 2 ** 32 });
  refuseTwins('scenarios', scenarios);
  refuseTwins('arms', arms);
  const wanted = [options.host ?? []].flat().map((name) => rigNamed(name).host.name);

  const units = scenarios.map(defineScenario).flatMap((scenario) => {
    const own = scenario.hosts ?? [];
    const hosts = own.length === 0 ? [undefined] : own.filter((name) => wanted.length === 0 || wanted.includes(name));
    const sides = arms.length === 0 ? [undefined] : arms.map(({ adapt, ...arm }) => ({ ...arm, ...adapt?.(scenario) }));
    const trials = hosts.flatMap((host) =>
      Array.from({ length: repeat }, (_, index) => {
        // The arms take turns to go first, so that none always meets the warmer cache.
        const order = sides.map((_, place) => sides[(place + index) % sides.length]);
        return order.map((arm) => ({ scenario, host, arm, repeat: index, seed: seed + index })) as Unit;
      }),
    );
    const sabotages = controls && hosts.length > 0 ? [...scenario.controls, NO_OP] : [];
    return [...trials, ...sabotages.map((control): Unit => [{ scenario, host: hosts[0], control, repeat: 0, seed }])];
  });
  return units.sort(([a], [b]) => a.repeat - b.repeat);
}

function refuseTwins(kind: string, items: readonly { id: string }[]): void {
  const twin = repeatedId(items);
  if (twin) throw new PanError('invalid_scenario', `Two ${kind} have the id ${twin}.`, { fix: 'Rename one.' });
}
