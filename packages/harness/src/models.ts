import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import {
  recording,
  replaying,
  type Source,
  type Surroundings,
  type UpstreamOptions,
  type Usage,
  upstream,
} from '@pan/model-double';
import { listPrices, type Rates } from '@pan/usage';

/** Answers in place of a scenario's script. */
export interface Model {
  kind: 'replayed' | 'live';
  /** What hosts are to ask for. By default, each host's own choice. */
  name?: string | undefined;
  price?: UpstreamOptions['price'];
  open(series: Series, repeat: number, surroundings: Surroundings): Promise<Opened>;
}

/** What the repeats of a trial have in common. */
export interface Series {
  scenario: string;
  host: string | undefined;
  /** An arm's or a control's id. */
  variant?: string | undefined;
}

export interface Opened {
  source: Source;
  /** Called if the trial passed or failed. */
  keep?(): Promise<void>;
}

export interface LiveOptions extends Omit<UpstreamOptions, 'price'> {
  name?: string | undefined;
  /** By default, the vendors' list prices. */
  price?: UpstreamOptions['price'];
}

/** A real model. All trials share its budget, and no host ever sees its key. */
export function live({ name, price = priceAt(), ...options }: LiveOptions): Model {
  const source = upstream({ ...options, price });
  return { kind: 'live', name, price, open: async () => ({ source }) };
}

/** A real model whose answers are kept in a cassette for each trial. */
export function record({ dir = cassetteFolder(), ...options }: LiveOptions & { dir?: string | undefined }): Model {
  const model = live(options);
  // Before anything is spent.
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  return {
    ...model,
    async open(series, repeat, surroundings) {
      const source = recording((await model.open(series, repeat, surroundings)).source, surroundings);
      return { source, keep: () => source.save(cassetteAt(dir, series, repeat)) };
    },
  };
}

/** Recorded answers, at no cost. Repeats go round the cassettes that there are. Give the `name` that was recorded. */
export function replay(dir = cassetteFolder(), { name }: Pick<Model, 'name'> = {}): Model {
  return {
    kind: 'replayed',
    name,
    async open(wanted, repeat, surroundings) {
      // An arm that was never recorded shows which agents its change invalidates.
      const series = existsSync(cassetteAt(dir, wanted, 0)) ? wanted : { ...wanted, variant: undefined };
      let count = 1;
      while (existsSync(cassetteAt(dir, series, count))) count++;
      const own = cassetteAt(dir, series, repeat);
      const file = existsSync(own) ? own : cassetteAt(dir, series, repeat % count);
      return { source: await replaying(file, { ...surroundings, carryOn: true }) };
    },
  };
}

/** Outside the repository, since a cassette holds a project's code and a host's own prompts. */
export function cassetteFolder(project = process.cwd()): string {
  const data = process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
  return join(data, 'pan-harness', 'cassettes', basename(project));
}

function cassetteAt(dir: string, { scenario, host = 'no-host', variant }: Series, repeat: number): string {
  return resolve(dir, scenario, variant ? `${host}+${variant}` : host, `${repeat}.json`);
}

/** By your own rates, or else the list prices. */
export function priceAt(own?: Rates): (model: string, usage: Usage) => number | undefined {
  return (model, { input, cached, cacheWrite, output }) => {
    const tokens = { input: input - cached - cacheWrite, cache_read: cached, cache_write: cacheWrite, output };
    return (own?.of(model) ? own : listPrices).price({ model, tokens, requests: 1 });
  };
}
