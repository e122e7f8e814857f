import { hostNamed } from '@pan/adapters';
import type { LoopEvent } from '@pan/autodev';
import { formatReasons } from '@pan/gates/reporting';
import { formatUsd } from '@pan/usage';
import { laneNamed } from '../autopilot/lanes/index.ts';
import { type LaneResult, runLane } from '../autopilot/run.ts';
import { type Command, numberIn, required } from './command.ts';

const DEFAULT_USD = 5;
const DAY_MS = 86_400_000;

export const runCommand: Command = {
  usage: 'run <lane> --host HOST [--max-usd N] [--only PATH] [--test COMMAND] [--seed N] [--dry-run] [--push]',
  summary: 'Takes one task of a lane through the loop, to a branch and a dossier',
  async run(call) {
    const { estate, argument, flags, signal, progress } = call;
    const data = await runLane(estate, laneNamed(argument), {
      host: hostNamed(required(call, 'host')),
      maxUsd: numberIn(call, 'max-usd', DEFAULT_USD),
      seed: numberIn(call, 'seed', Math.floor(Date.now() / DAY_MS)),
      only: flags.only,
      test: flags.test,
      dryRun: 'dry-run' in flags,
      push: 'push' in flags,
      signal,
      progress,
      onEvent: (event) => narrate(event, progress),
    });
    return { ok: data.outcome !== 'refused' && data.outcome !== 'unfinished', data, text: textOf(data) };
  },
};

function narrate(event: LoopEvent, progress: (line: string) => void): void {
  if (event.type === 'caution') progress(event.message);
  if (event.type === 'run-started') progress(`Working on ${event.branch}`);
  if (event.type !== 'unit-finished') return;
  const { step, ok, failure, reasons = [] } = event.unit;
  progress(`  ${step}: ${ok ? 'ok' : [...new Set(reasons.map(({ code }) => code))].join(', ') || failure}`);
}

function textOf(result: LaneResult): string {
  if (result.outcome === 'idle') return 'The lane found no work that has not had its turn.';
  const { task, branch } = result;
  const what = [task.file, task.title].filter(Boolean).join(': ');
  if (result.outcome === 'planned') {
    const { obstacles } = result;
    const verdict =
      obstacles.length > 0
        ? `This is next, for ${branch}, but a run would be refused:`
        : `This would be taken up, on ${branch}.`;
    return [what, verdict, ...obstacles.map((obstacle) => `  ${obstacle}`)].join('\n');
  }
  const { run, dossier, pushed } = result;
  const spent = `It cost ${formatUsd(run.cost_usd)}.`;
  if (result.outcome === 'unfinished')
    return `${what}\nStopped (${run.stop_reason}). ${run.message}\n${spent} The lane's next run goes on with it.`;
  const ending =
    result.outcome === 'passed'
      ? `The gate passed ${branch}, which ${pushed ? 'has been' : 'has not been'} pushed.`
      : `${formatReasons(run.units.findLast(({ reasons }) => reasons)?.reasons ?? [])}\nRefused. ${run.kept_branches.map((kept) => `The attempt is on ${kept}.`).join(' ')}`;
  return `${what}\n${ending.trimEnd()} ${spent}\nThe dossier is ${dossier}`;
}
