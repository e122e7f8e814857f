import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import {
  type Bill,
  billOf,
  billsBy,
  DIMENSIONS,
  type Dimension,
  type Filter,
  PRICES_DATE,
  type Share,
} from '@pan/usage';
import { type CatchUpOptions, catchUp } from './catch-up.ts';

export interface CostReport {
  total: Bill;
  sessions: number;
  by: Record<Dimension, Share[]>;
  prices_date: string;
  warnings: string[];
}

/** `since` and `until` are days, such as `2027-01-31`, and both count. */
export async function reportCost(planning: Planning, filter: Filter, options?: CatchUpOptions): Promise<CostReport> {
  const period = { since: midnight(filter.since, 0), until: midnight(filter.until, 1) };
  const { ledger, warnings } = await catchUp(planning, options);
  const { run } = filter;
  if (run !== undefined && !existsSync(join(planning.dir, 'autodev', run)) && (await ledger.rows({ run })).length === 0)
    throw new PanError('no_such_run', `There is no run ${run}.`, { fix: '`pan cost report --by run` lists the runs.' });
  const rows = await ledger.rows({ ...filter, ...period });
  return {
    total: billOf(rows),
    sessions: new Set(rows.map(({ session }) => session)).size,
    by: Object.fromEntries(DIMENSIONS.map((dimension) => [dimension, billsBy(dimension, rows)])) as CostReport['by'],
    prices_date: PRICES_DATE,
    warnings,
  };
}

function midnight(day: string | undefined, daysLater: number): string | undefined {
  if (day === undefined) return undefined;
  const [year = 0, month = 0, date = 0] = /^\s*(\d{4})-(\d\d?)-(\d\d?)\s*$/.exec(day)?.slice(1).map(Number) ?? [];
  if (new Date(year, month - 1, date).getMonth() !== month - 1) {
    throw new PanError('usage', `"${day}" is not a day.`, { fix: 'Write it as year, month and day: 2027-01-31.' });
  }
  return new Date(year, month - 1, date + daysLater).toISOString();
}
