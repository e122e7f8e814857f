import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { watchJunitFiles } from '../formats/junit-files.ts';
import { TapReader } from '../formats/tap.ts';
import { runners, runnersNamed } from '../runners/index.ts';
import type { Wanted } from '../runners/runner.ts';
import { programName } from '../scripts/programs.ts';
import { isLiteral, quote, splitScript } from '../scripts/shell.ts';
import type { Step } from '../types.ts';
import type { Channel } from './channel.ts';
import { stepEnvironment } from './environment.ts';
import { type Invocation, withRelay } from './relay.ts';
import type { Report } from './report.ts';
import type { Session } from './session.ts';

export interface RunContext {
  root: string;
  env: NodeJS.ProcessEnv;
  only: readonly Wanted[] | undefined;
  /** The file that gets the results of a command which does not say where its tests are. */
  defaultFile: string;
  session: Session;
  channel: Channel;
  report: Report;
}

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
  const script = [...step.setup, step]
    .map(({ dir, command }) => `cd ${quote(join(root, dir))} && ${command}`)
    .join(' && ');
  const onLine = tap && ((line: string, stream: string): void => void (stream === 'stdout' && tap.read(line)));
  const { exitCode, output } = await session.run(channel.keepHooks(script), {
    cwd: root,
    env: channel.inject(env),
    onLine,
  });
  session.show(output);
  channel.drain(report, exitCode);
  return exitCode;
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

/** Undefined if the command starts no runner that has a driver. */
function drive(
  { argv, cwd, env }: Invocation,
  { root, only, session, channel, report }: RunContext,
): Promise<number | null> | undefined {
  const runner = runners.find(({ starts }) => starts([programName(argv[0] ?? ''), ...argv.slice(1)]));
  if (!runner?.driver) return undefined;
  const wanted = only?.filter(({ file }) => runner.files.test(file));
  if (wanted?.length === 0) {
    report.heard++;
    return Promise.resolve(0);
  }
  return runner.driver.run({
    root,
    cwd,
    argv,
    report,
    only: wanted,
    temp: mkdtempSync(join(channel.folder, 'job-')),
    async exec(words, read) {
      const onLine = (line: string): void => {
        const shown = read(line);
        if (shown !== undefined) session.show(`${shown}\n`);
      };
      return (await session.run(`${words.map(quote).join(' ')} 2>&1`, { cwd, env, onLine })).exitCode;
    },
  });
}
