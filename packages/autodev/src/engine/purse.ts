import type { HostResult } from '@pan/adapters';
import type { Planning } from '@pan/planning';
import { billOf, CostLedger, type Labels, startOfDay, type Tokens } from '@pan/usage';
import { chargeOf, type Unit } from '../record/unit.ts';

/** Dollars for a million tokens of a model that has no price: those of the dearest that has one. */
const DEAREST: Tokens = { input: 10, output: 50, cache_read: 1, cache_write: 12.5 };

export type Spend = Pick<Unit, 'cost_usd' | 'assumed_usd' | 'unpriced' | 'tokens'>;
type Reported = Pick<HostResult, 'usage' | 'costUsd' | 'tokens'>;

/** Prices sessions, and books them. The project's own rates are read once, on first use. */
export class Purse {
  #opened: CostLedger | undefined;

  constructor(private readonly planning: Planning) {}

  get #ledger(): CostLedger {
    this.#opened ??= CostLedger.of(this.planning);
    return this.#opened;
  }

  /** Empty if the host has reported nothing. */
  price({ usage = [], costUsd, tokens }: Reported): Spend {
    if (usage.length === 0) return { cost_usd: costUsd === undefined ? undefined : Math.max(costUsd, 0) || 0, tokens };
    const bill = this.#ledger.price(usage);
    const priced = { cost_usd: Math.max(bill.usd, 0), tokens: bill.tokens };
    if (bill.unpriced.length === 0) return priced;
    const unknown = this.#ledger.price(usage.filter(({ model }) => bill.unpriced.includes(model))).tokens;
    const assumed = Object.entries(DEAREST).reduce((sum, [kind, usd]) => sum + unknown[kind as keyof Tokens] * usd, 0);
    return { ...priced, cost_usd: priced.cost_usd || undefined, assumed_usd: assumed / 1e6, unpriced: bill.unpriced };
  }

  /** A unit that is finished anew after a kill may be in the ledger already. */
  async book(host: string, { usage }: Reported, labels: Labels): Promise<void> {
    if (!usage || (await this.#ledger.rows({ run: labels.run, unit: labels.unit })).length > 0) return;
    await this.#ledger.book(host, usage, labels);
  }

  /** New prices for those of a run's units that the project's own rates have changed since. */
  async reprice(run: string, units: readonly Unit[]): Promise<{ id: number; cost_usd: number }[]> {
    if (units.length === 0 || !Object(this.planning.config().raw.cost).rates) return [];
    const rows = await this.#ledger.rows({ run });
    return units.flatMap(({ id, cost_usd }) => {
      const own = rows.filter(({ unit }) => unit === id);
      const { usd, unpriced } = billOf(own);
      return own.length > 0 && unpriced.length === 0 && usd !== cost_usd ? { id, cost_usd: usd } : [];
    });
  }

  /** The ledger has other runs and people's own sessions. The units have what it cannot price. */
  async spentToday(units: readonly Unit[], now: number): Promise<number> {
    const since = startOfDay(new Date(now));
    const own = units.filter(({ ended_at }) => ended_at >= since);
    const assumed = chargeOf(own.map(({ assumed_usd }) => ({ assumed_usd })));
    return Math.max((await this.#ledger.total({ since })).usd + assumed, chargeOf(own));
  }
}

/** What the sessions of one round may spend between them. */
export class Allowance {
  readonly #spent = new Map<number, number>();

  constructor(
    private readonly usd: number,
    private readonly sessions: number,
  ) {}

  /** For a host that keeps a cap itself. */
  get share(): number {
    return Number((this.usd / this.sessions).toPrecision(10));
  }

  /** Notes what a unit has spent so far, and says whether all is gone. */
  draw(unit: number, spend: Spend): boolean {
    this.#spent.set(unit, chargeOf([spend]));
    return [...this.#spent.values()].reduce((sum, usd) => sum + usd, 0) >= this.usd;
  }
}
