import { join } from 'node:path';
import type { Wanted } from '../runners/runner.ts';
import { quote } from '../scripts/shell.ts';
import type { Step } from '../types.ts';
import type { Channel } from './channel.ts';
import { stepEnvironment } from './environment.ts';
import type { Report } from './report.ts';
import type { Session } from './session.ts';

export interface RunContext {
  root: string;
  env: NodeJS.ProcessEnv;
  only: readonly Wanted[] | undefined;
  session: Session;
  channel: Channel;
  report: Report;
}

/** Runs one step, adds its results to the report and returns its exit code. */
export async function runStep(step: Step, context: RunContext): Promise<number | null> {
  const { root, session, channel, report } = context;
  const script = [...step.setup, step]
    .map(({ dir, command }) => `cd ${quote(join(root, dir))} && ${command}`)
    .join(' && ');
  const env = channel.inject(stepEnvironment(step, root, context.env));
  const exitCode = await session.run(channel.keepHooks(script, quote), { cwd: root, env });
  channel.drain(report, exitCode);
  return exitCode;
}
