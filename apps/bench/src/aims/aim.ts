import type { Effort } from '../measure/samples.ts';
import type { Times } from '../measure/shell.ts';
import type { Peer } from '../peers/find.ts';

export interface Setting {
  seed: number;
  /** Which time the ratios and the aims go by. */
  clock: keyof Times;
  peers: Peer[];
  /** `--runs` if it was given, or else this. */
  effort(usual: Effort): Effort;
}

/** One measurement against an aim. Without a value it was not measured, and `what` says what it takes. */
export interface Figure {
  what: string;
  value?: number;
  unit: 'ms' | '×' | '%' | '';
  bound: 'at most' | 'at least';
  limit: number;
}

/** An aim that needs an input or a yardstick of its own. */
export interface Aim {
  name: string;
  measure(setting: Setting): Promise<Figure[]>;
}

export function isMet({ value, bound, limit }: Figure): boolean | undefined {
  if (value === undefined) return undefined;
  return bound === 'at most' ? value <= limit : value >= limit;
}
