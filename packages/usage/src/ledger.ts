import { appendFile, mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { appendJsonl, readText } from '@pan/store';
import { type Bill, billOf } from './bill.ts';
import { type Entry, entriesOf, type Labels, plainPhase, type Row } from './entries.ts';
import { type Forecast, type ForecastRequest, forecast } from './forecast.ts';
import { type Booking, type Contents, keyOf, type Line, merge, parseLedger } from './ledger-file.ts';
import type { Rate } from './price-list.ts';
import { listPrices, Rates } from './rates.ts';
import { groupBy, type Usage } from './tokens.ts';

/** Rows must match all that is given. `since` and `until` are times in ISO form, and `until` is not included. */
export type Filter = Partial<Pick<Row, 'run' | 'unit' | 'phase' | 'step' | 'agent' | 'model' | 'host'>> & {
  since?: string | undefined;
  until?: string | undefined;
};

// A host may write a record a little after the time that it gives it, and some file systems round times.
const SCAN_OVERLAP_MS = 60_000;

/** What a project's sessions have cost. The file is this machine's own, and keeps itself out of git. */
export class CostLedger {
  constructor(
    readonly file: string,
    /** The user's prices, which come before the host's figure and the list. */
    private readonly own: Rates = new Rates({}),
  ) {}

  /** Takes a `Planning` of @pan/planning. */
  static of(planning: { dir: string; config(): { raw: Record<string, unknown> } }): CostLedger {
    const { rates } = Object(planning.config().raw.cost);
    return new CostLedger(join(planning.dir, 'metrics', 'cost.jsonl'), Rates.parse(rates));
  }

  rateOf(model: string): Rate | undefined {
    return this.own.of(model) ?? listPrices.of(model);
  }

  /** Writes nothing. */
  price(usage: readonly Usage[] = []): Bill {
    return billOf(entriesOf(usage).map((entry) => this.#reprice(entry)));
  }

  /** `usage` is all that its sessions have used so far. Booking a session again never counts anything twice. */
  async book(host: string, usage: readonly Usage[] = [], labels: Labels = {}): Promise<Bill> {
    await this.#append(newsIn(await this.#read(), host, usage, labels));
    return this.price(usage);
  }

  /**
   * Books the sessions in a host's own records, and says how many were new or had grown. `read` is asked only for
   * those that changed since the last time. With `all` it is asked for every one, even from before a `clear`.
   */
  async catchUp(
    host: string,
    read: (changedSince?: string) => Promise<Usage[]>,
    { all = false } = {},
  ): Promise<number> {
    const contents = await this.#read();
    const scanned = new Date(Date.now() - SCAN_OVERLAP_MS).toISOString();
    const usage = await read(all ? undefined : (contents.scanned.get(host) ?? (contents.from || undefined)));
    const news = newsIn(all ? { ...contents, from: '' } : contents, host, usage, {});
    const reopening = all && contents.from ? [{ from: '' }] : [];
    await this.#append([...reopening, ...news, ...(news.length > 0 ? [{ host, scanned }] : [])]);
    return news.length;
  }

  async rows({ since, until, ...labels }: Filter = {}): Promise<Row[]> {
    const wanted = Object.entries({ ...labels, phase: labels.phase && plainPhase(labels.phase) });
    const [first, end] = [since ? Date.parse(since) : 0, until ? Date.parse(until) : Number.POSITIVE_INFINITY];
    return [...(await this.#read()).bookings.values()]
      .flatMap(({ entries, labels, ...source }) =>
        entries.map((entry): Row => {
          const phase = labels.phase ?? entry.phase;
          return { ...source, ...this.#reprice(entry), ...labels, phase: phase && plainPhase(phase) };
        }),
      )
      .filter(({ at }) => Date.parse(at) >= first && Date.parse(at) < end)
      .filter((row) => wanted.every(([key, value]) => value === undefined || row[key as keyof Row] === value));
  }

  async total(filter?: Filter): Promise<Bill> {
    return billOf(await this.rows(filter));
  }

  async forecast(request: ForecastRequest): Promise<Forecast> {
    return forecast(await this.rows(), request);
  }

  async damagedLines(): Promise<number> {
    return (await this.#read()).damaged;
  }

  /** Starts counting afresh. Returns where the old ledger now is, if there was one. */
  async clear(): Promise<string | undefined> {
    const from = new Date().toISOString();
    const backup = this.file.replace(/(\.jsonl)?$/, `.${from.replaceAll(':', '')}.jsonl`);
    const exists = (await readText(this.file)) !== undefined;
    if (exists) await rename(this.file, backup);
    await this.#append([{ from }]);
    return exists ? backup : undefined;
  }

  #reprice(entry: Entry): Entry {
    const summed = { ...entry, requests: 0 };
    return { ...entry, usd: this.own.price(summed) ?? entry.usd ?? listPrices.price(summed) };
  }

  async #read(): Promise<Contents> {
    return parseLedger((await readText(this.file)) ?? '');
  }

  async #append(lines: readonly Line[]): Promise<void> {
    if (lines.length === 0) return;
    const ignore = join(dirname(this.file), '.gitignore');
    await mkdir(dirname(this.file), { recursive: true });
    if (!(await readText(ignore))?.includes('cost*.jsonl')) await appendFile(ignore, '\n.gitignore\ncost*.jsonl\n');
    await appendJsonl(this.file, lines);
  }
}

/** The bookings that would change the ledger. */
function newsIn({ bookings, from }: Contents, host: string, usage: readonly Usage[], labels: Labels): Booking[] {
  const sessions = groupBy(
    usage.filter(({ at }) => at >= from),
    ({ session }) => session,
  );
  return [...sessions]
    .map(([session, own]) => ({ host, session, labels, entries: entriesOf(own) }))
    .filter((booking) => {
      const known = bookings.get(keyOf(booking));
      return !known || !isDeepStrictEqual(JSON.parse(JSON.stringify(merge(known, booking))), known);
    });
}
