import { PanError } from '@pan/store';
import { ALIASES, PRICES, type Rate } from './price-list.ts';
import { TOKEN_KINDS, type Usage } from './tokens.ts';

// Anthropic's price for a cache write that lasts an hour, as a multiple of the price of input.
const HOUR_WRITE = 2;

/** Prices by model, whichever way a host spells its name. */
export class Rates {
  readonly #rates: Map<string, Rate>;

  constructor(rates: Readonly<Record<string, Rate>>) {
    const entries = Object.entries(rates);
    this.#rates = new Map([...entries.map(([model, rate]) => [plainName(model), rate] as const), ...entries]);
  }

  /** From `cost.rates` in a project's configuration. */
  static parse(rates: unknown): Rates {
    for (const [model, rate] of Object.entries(rates ?? {})) checkRate(model, rate);
    return new Rates((rates ?? {}) as Record<string, Rate>);
  }

  /** A relative's price is never taken: `gpt-5.4-pro` costs twelve times as much as `gpt-5.4`. */
  of(model: string): Rate | undefined {
    return this.#rates.get(model) ?? this.#rates.get(plainName(model));
  }

  price({ model, tokens, requests, hourWrites = 0 }: Priceable): number | undefined {
    const rate = this.of(model);
    if (!rate) return undefined;
    const { input, output, cache_read = input, cache_write = input, long } = rate;
    const prompt = tokens.input + tokens.cache_read + tokens.cache_write;
    const times = long && requests === 1 && prompt > long.above ? long : { input: 1, output: 1 };
    const writes = (tokens.cache_write - hourWrites) * cache_write + hourWrites * HOUR_WRITE * input;
    const read = tokens.input * input + tokens.cache_read * cache_read + writes;
    return (read * times.input + tokens.output * output * times.output) / 1e6;
  }
}

type Priceable = Pick<Usage, 'model' | 'tokens' | 'requests' | 'hourWrites'>;

export const listPrices = new Rates(PRICES);

/** Without the provider, the snapshot's date and the size of the context window. */
function plainName(model: string): string {
  const name = model
    .trim()
    .toLowerCase()
    .replace(/^.*\/|^(\w+\.)?anthropic\./g, '')
    .replace(/([-@]\d{4}-?\d\d-?\d\d)?(-v\d(:\d)?)?(\[\w+\])?$/, '');
  return (Object.hasOwn(ALIASES, name) ? (ALIASES[name] as string) : name).replaceAll('.', '-');
}

function checkRate(model: string, rate: unknown): void {
  const given: Record<string, unknown> = rate instanceof Object ? { ...rate } : {};
  const stray = Object.keys(given).find((key) => !(TOKEN_KINDS as readonly string[]).includes(key));
  const isPrice = (value: unknown): boolean => typeof value === 'number' && value >= 0;
  const bad = ['input', 'output', ...Object.keys(given)].find((key) => !isPrice(given[key]));
  if (stray === undefined && bad === undefined) return;
  const problem = stray === undefined ? `needs a number, 0 or more, as "${bad}"` : `has the unknown key "${stray}"`;
  throw new PanError('invalid_config', `In config.json, the price of ${model} under cost.rates ${problem}.`, {
    fix: 'Give dollars for a million tokens, such as { "input": 3, "output": 15, "cache_read": 0.3, "cache_write": 3.75 }.',
  });
}
