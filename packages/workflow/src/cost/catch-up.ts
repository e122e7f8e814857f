import { hosts as allHosts, type Env, type Host } from '@pan/adapters';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { CostLedger } from '@pan/usage';

export interface CatchUpOptions {
  /** Locates the hosts' records. By default, this process's. */
  env?: Env;
  hosts?: readonly Host[];
  /** Read every record, even those from before the ledger was cleared. */
  all?: boolean;
}

export interface CaughtUp {
  ledger: CostLedger;
  /** By host, how many sessions were new or had grown. */
  booked: Record<string, number>;
  /** Why the figures may be short. */
  warnings: string[];
}

/** Books whatever the hosts have recorded of this project and the ledger lacks, such as interactive sessions. */
export async function catchUp(planning: Planning, options: CatchUpOptions = {}): Promise<CaughtUp> {
  const { env = process.env, hosts = allHosts, all } = options;
  const caughtUp: CaughtUp = { ledger: CostLedger.of(planning), booked: {}, warnings: [] };
  const { ledger, booked, warnings } = caughtUp;
  for (const host of hosts) {
    const read = (changedSince?: string): ReturnType<Host['recordedUsage']> =>
      host.recordedUsage({ root: planning.root, env, changedSince });
    try {
      booked[host.name] = await ledger.catchUp(host.name, read, { all });
    } catch (error) {
      // A host's sandbox, for one, may keep its records or the ledger out of reach.
      if (!(error instanceof PanError || (error as NodeJS.ErrnoException).syscall)) throw error;
      warnings.push(`Sessions of ${host.title} may be missing. ${(error as Error).message}`);
    }
  }
  const damaged = await ledger.damagedLines();
  if (damaged > 0) {
    warnings.push(
      `Lines of ${ledger.file} that cannot be read: ${damaged}. \`pan cost rebuild\` reads the hosts' records again.`,
    );
  }
  return caughtUp;
}
