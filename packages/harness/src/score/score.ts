import { DELETION } from '../arms.ts';
import { isScored, type RunLog } from '../run/log.ts';
import { problemWith } from '../run/verdict.ts';
import { type Scoreboard, scoreboardOf } from '../scoreboard/board.ts';
import { type Comparison, compare } from './compare.ts';
import { type Row, rowsOf } from './rows.ts';

export interface ControlResult {
  scenario: string;
  host?: string | undefined;
  id: string;
  /** Why it proved nothing, if it did not turn the scenario red. */
  problem?: string | undefined;
}

export interface Score {
  ok: boolean;
  run: Omit<RunLog, 'version' | 'scenarios' | 'trials'>;
  rows: Row[];
  controls: ControlResult[];
  comparisons: Comparison[];
  /** Of a run that has scenarios of a corpus. */
  scoreboard?: Scoreboard | undefined;
  /** What real models cost. */
  usd?: number;
  /** The command that would measure the rows that are not measured. */
  measureWith?: string;
}

/** What a run means. It runs nothing, so a stored log can be scored again for free. */
export function score(log: RunLog): Score {
  const { version: _, scenarios, trials, ...run } = log;
  const rows = rowsOf(log);
  const comparisons = compare(log);
  const paidOnes = new Set(scenarios.filter(({ paid }) => paid).map(({ id }) => id));
  const controls = trials.flatMap((trial) => {
    const { scenario, host, control, status, model } = trial;
    const awaitsModel = paidOnes.has(scenario) && status === 'skipped' && model === 'none';
    return control && !awaitsModel ? { scenario, host, id: control.id, problem: problemWith(trial) } : [];
  });
  const costs = trials.flatMap(({ metrics }) => metrics.usd ?? []);

  // An arm must not win by hanging or crashing on the cases that it would have lost.
  const isWhole = trials.every((trial) => trial.control || trial.arm !== log.arms?.[0] || isScored(trial));
  const isSound = comparisons.length > 0 ? isWhole && comparisons.every(isAcceptable) : rows.every(({ ok }) => ok);
  const hasEvidence = log.shard !== undefined || trials.some((trial) => !trial.control && isScored(trial));
  return {
    ok: isSound && hasEvidence && !log.interrupted && controls.every(({ problem }) => !problem),
    ...{ run, rows, controls, comparisons, scoreboard: scoreboardOf(log) },
    ...(costs.length > 0 && { usd: costs.reduce((sum, usd) => sum + usd) }),
    ...(rows.some((row) => row.notMeasured && !row.onScoreboard) && { measureWith: measuringCommand(log, rows) }),
  };
}

export function isAcceptable({ against, verdict }: Comparison): boolean {
  return verdict === 'better' || (verdict === 'same' && against !== DELETION);
}

const VENDORS: Record<string, string> = { claude: 'anthropic', gemini: 'google' };

function measuringCommand({ source }: RunLog, rows: Row[]): string {
  const host = rows.find((row) => row.notMeasured && row.host)?.host;
  const verb = source?.verb ?? `run ${source?.paths.join(' ') ?? '<scenario files>'}`;
  const vendor = host ? `--host ${host} --upstream ${VENDORS[host] ?? 'openai'}` : '--upstream <vendor>';
  return `PAN_HARNESS_API_KEY=<key> pan harness ${verb} ${vendor} --max-usd 20 --until-decided`;
}
