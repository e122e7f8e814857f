import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { appendJsonl, PanError, parseJsonl, readText, requireAtMost } from '@pan/store';
import { isLog } from './is-log.ts';
import type { RunLog } from './log.ts';

const FOLDER = '.pan-harness';
const MAX_MEGABYTES = 200;

/** Every run in a project, one to a line, in a folder that git ignores. */
function ledgerIn(project: string): string {
  return join(project, FOLDER, 'runs.jsonl');
}

export async function addToLedger(project: string, log: RunLog): Promise<void> {
  await mkdir(join(project, FOLDER), { recursive: true });
  await writeFile(join(project, FOLDER, '.gitignore'), '*\n');
  await appendJsonl(ledgerIn(project), [log]);
}

/** Oldest first. A line that a crash tore is passed over. */
export async function readLedger(project: string): Promise<RunLog[]> {
  requireAtMost(MAX_MEGABYTES, ledgerIn(project), 'Delete its first lines, which are the oldest runs.');
  return parseJsonl((await readText(ledgerIn(project))) ?? '').records.filter(isLog);
}

export async function readLog(file: string): Promise<RunLog> {
  requireAtMost(MAX_MEGABYTES, file);
  const text = await readText(file);
  const [log] = parseJsonl(text?.replaceAll('\n', ' ') ?? '').records;
  if (isLog(log)) return log;
  throw new PanError('bad_log', text === undefined ? `There is no ${file}.` : `${file} is not the log of a run.`, {
    fix: 'Give a file that `pan harness run --out` wrote.',
    file,
  });
}

/**
 * The last run, with the trials of earlier runs of the same scenario files and the same product. A scenario that
 * passed on one day and failed on the next then shows as flaky, and one that was mended does not.
 */
export function withHistory(last: RunLog, ledger: readonly RunLog[]): RunLog {
  const keyOf = ({ scenario, host, arm, product }: RunLog['trials'][number]): string =>
    [scenario, host, arm, product].join();
  const current = new Set(last.trials.map(keyOf));
  const earlier = ledger
    .filter(({ id, source, arms }) => id !== last.id && source?.digest === last.source?.digest && !arms)
    .flatMap(({ trials }) => trials.filter((trial) => !trial.control && current.has(keyOf(trial))));
  return { ...last, untilDecided: false, trials: [...earlier, ...last.trials] };
}
