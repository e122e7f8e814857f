import { dayOf, type Entry, type Row } from './entries.ts';
import { countTokens, groupBy, sum, sumTokens, type Tokens } from './tokens.ts';

export interface Bill {
  /** Only a lower bound while `unpriced` names a model. */
  usd: number;
  unpriced: string[];
  tokens: Tokens;
  requests: number;
}

export function billOf(entries: readonly Entry[]): Bill {
  return {
    usd: Number(sum(entries, ({ usd }) => usd ?? 0).toFixed(8)),
    unpriced: [...new Set(entries.filter(({ usd }) => usd === undefined).map(({ model }) => model))].sort(),
    tokens: sumTokens(entries),
    requests: sum(entries, ({ requests }) => requests),
  };
}

export const DIMENSIONS = ['phase', 'agent', 'model', 'command', 'host', 'day', 'run'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** `name` is null for what belongs to no phase, command or run. */
export type Share = Bill & { name: string | null };

/** Phases and days come in their own order, and everything else by cost. */
export function billsBy(dimension: Dimension, rows: readonly Row[]): Share[] {
  const groups = groupBy(rows, (row) => (dimension === 'day' ? dayOf(row.at) : (row[dimension] ?? '')));
  const shares = [...groups].map(([name, group]) => ({ name: name || null, ...billOf(group) }));
  const byName = (a: Share, b: Share): number => (a.name ?? 'z').localeCompare(b.name ?? 'z', 'en', { numeric: true });
  const byCost = (a: Share, b: Share): number => b.usd - a.usd || countTokens(b.tokens) - countTokens(a.tokens);
  return shares.sort(dimension === 'phase' || dimension === 'day' ? byName : byCost);
}

export interface CapRefusal {
  code: 'budget_usd' | 'unpriced';
  message: string;
  fix: string;
}

/** Undefined while there is room under the cap. With a model that has no price, nobody can tell that there is. */
export function checkCap({ usd, unpriced }: Pick<Bill, 'usd' | 'unpriced'>, capUsd: number): CapRefusal | undefined {
  if (usd >= capUsd) {
    return {
      code: 'budget_usd',
      message: `${formatUsd(usd)} of ${formatUsd(capUsd)} is spent.`,
      fix: 'Raise the cap.',
    };
  }
  if (unpriced.length === 0) return undefined;
  const message = `No price is known for ${unpriced.join(', ')}, so a cap in dollars cannot be kept.`;
  return { code: 'unpriced', message, fix: howToPrice(unpriced) };
}

export function howToPrice(models: readonly string[]): string {
  const rates = models.map((model) => `${JSON.stringify(model)}: { "input": …, "output": … }`).join(', ');
  return `In .planning/config.json, give dollars for a million tokens: "cost": { "rates": { ${rates} } }. A free model takes 0.`;
}

export function formatUsd(usd: number): string {
  return usd > 0 && usd < 0.005 ? '<$0.01' : usd.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}

/** Never shows what has no price as free. */
export function formatBill({ usd, unpriced }: Pick<Bill, 'usd' | 'unpriced'>): string {
  if (unpriced.length === 0) return formatUsd(usd);
  return usd > 0 ? `${formatUsd(usd)} + unpriced` : 'unpriced';
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
}
