import { PanError } from '@pan/store';
import { rigNamed } from '../rigs/index.ts';
import { defineScenario, NO_OP, type Scenario } from '../scenario.ts';
import type { Assignment } from './trial.ts';

export interface PlanOptions {
  /** Of a scenario's hosts, the ones to run on. By default, all. */
  host?: string | readonly string[];
  /** The default is 1. */
  repeat?: number;
  /** Of the first repeat. The default is 1. */
  seed?: number;
  /** Controls run once, on the first host, unless this is false. */
  controls?: boolean;
}

export function plan(scenarios: readonly Scenario[], options: PlanOptions): Assignment[] {
  const { repeat = 1, seed = 1, controls = true } = options;
  const wanted = [options.host ?? []].flat().map((name) => rigNamed(name).host.name);
  const twin = scenarios.find(({ id }, index) => scenarios.findIndex((other) => other.id === id) < index);
  if (twin) throw new PanError('invalid_scenario', `Two scenarios have the id ${twin.id}.`, { fix: 'Rename one.' });

  return scenarios.map(defineScenario).flatMap((scenario) => {
    const own = scenario.hosts ?? [];
    const hosts = own.length === 0 ? [undefined] : own.filter((name) => wanted.length === 0 || wanted.includes(name));
    const trials = hosts.flatMap((host) =>
      Array.from({ length: repeat }, (_, index) => ({ scenario, host, repeat: index, seed: seed + index })),
    );
    const [first] = trials;
    const sabotaged = first && controls ? [...scenario.controls, NO_OP].map((control) => ({ ...first, control })) : [];
    return [...trials, ...sabotaged];
  });
}
