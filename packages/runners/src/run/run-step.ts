import { join } from 'node:path';
import { isFile } from '../disk.ts';
import { watchJunitFiles } from '../formats/junit-files.ts';
import { TapReader } from '../formats/tap.ts';
import { ancestors } from '../paths.ts';
import { runnersNamed } from '../runners/index.ts';
import { isLiteral, quote, splitScript } from '../scripts/shell.ts';
import type { Step } from '../types.ts';
import type { RunContext } from './context.ts';
import { drive } from './drive.ts';
import { stepEnvironment } from './environment.ts';
import { type Invocation, withRelay } from './relay.ts';

/** Runs one step, adds its results to the report and returns its exit code. */
export async function runStep(step: Step, context: RunContext): Promise<number | null> {
  const { root, channel } = context;
  const env = stepEnvironment(step, root, context.env);
  const [link, ...others] = splitScript(step.command);
  const isPlain = step.setup.length === 0 && others.length === 0 && link?.typed && isLiteral(link.typed);
  const driven = isPlain && drive({ argv: link.commands[0] ?? [], cwd: join(root, step.dir), env }, context);
  if (driven) return driven;

  const isHooked = step.kind === 'test' && runnersNamed(step.runners).every(({ driver }) => !driver);
  if (isHooked || step.kind === 'build' || step.kind === 'check') return runAsWritten(step, env, context);
  const answer = (call: Invocation): Promise<number | null> | undefined =>
    drive({ ...call, env: channel.withdraw(call.env) }, context);
  return withRelay(channel.folder, env, answer, () => runOpaque(step, env, context));
}

async function runAsWritten(
  step: Step,
  env: NodeJS.ProcessEnv,
  context: RunContext,
  tap?: TapReader,
): Promise<number | null> {
  const { root, session, channel, report } = context;

  const onLine = tap && ((line: string, stream: string): void => void (stream === 'stdout' && tap.read(line)));
  const ending = await session.run(scriptOf(step, context), {
    cwd: root,
    env: channel.inject(env),
    onLine,
  });
  session.show(ending.output);
  channel.drain(report, ending);
  return ending.exitCode;
}

function scriptOf(step: Step, { root, channel }: RunContext): string {
  const enter = (dir: string): string => `cd ${quote(join(root, dir))}`;
  const command = channel.keepHooks(step.command).replaceAll(' --test-update-snapshots', '');
  // With Plug'n'Play, only Yarn knows where the programs are.
  const needsYarn = ancestors(step.dir).some((dir) => isFile(join(root, dir, '.pnp.cjs')));
  const setup = step.setup.flatMap((earlier) => [enter(earlier.dir), channel.keepHooks(earlier.command)]);
  return [...setup, enter(step.dir), needsYarn ? `yarn exec sh -c ${quote(command)}` : command].join(' && ');
}

/** If no known runner turns up inside the command, its JUnit XML files or its TAP stream speak for it. */
async function runOpaque(step: Step, env: NodeJS.ProcessEnv, context: RunContext): Promise<number | null> {
  const { root, report, defaultFile } = context;
  const { heard } = report;
  const tap = new TapReader();
  const reportJunit = watchJunitFiles(root, report);
  const exitCode = await runAsWritten(step, env, context, tap);
  if (report.heard === heard) await reportJunit(join(root, step.dir), defaultFile);
  if (report.heard === heard) await tap.report(report, join(root, step.dir), defaultFile);
  return exitCode;
}
