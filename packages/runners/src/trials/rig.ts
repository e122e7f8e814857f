import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookPath } from '../assets.ts';
import { runProcess } from '../process/run-process.ts';
import { runSuite } from '../run/run-suite.ts';
import { quote } from '../scripts/shell.ts';
import type { Run, Suite } from '../types.ts';
import { goTest, libtest, nodeTest } from './dialects.ts';
import { newJournal, settingOf } from './journal.ts';
import { jvmRigs } from './jvm.ts';
import { type Dialect, type Program, programRig } from './programs.ts';
import { servedRig } from './served.ts';
import { CONTROL, type Rigging, type RigOptions } from './types.ts';
import { warmed } from './warmed.ts';

type Rigger = (suite: Suite, options: RigOptions) => Promise<Rigging>;

/** One command that may start its runner several times, which one host cannot stand for. */
const STARTS_SEVERAL =
  /\b(?:turbo|nx|lerna|concurrently|run-[ps]|npm-run-all|tox|nox|xargs|for|p?npm|yarn|make)\s|[;&|]/;
const ONE_AT_A_TIME = /\s-p[ =]1\b|--test-concurrency[ =]1\b/;

const RIGGERS: Record<string, Rigger> = {
  vitest: served,
  jest: served,
  mocha: served,
  pytest: served,
  'node:test': (suite, options) => captured(suite, options, nodeTest, {}, warmed),
  go: (suite, options) =>
    captured(suite, options, goTest, { GOFLAGS: `${process.env.GOFLAGS ?? ''} -exec=${captureScript(options)}` }),
  async cargo(suite, options) {
    const { output } = await runProcess('rustc -vV', { cwd: join(options.root, suite.dir) });
    const target = (/^host: (\S+)/m.exec(output)?.[1] ?? '').toUpperCase().replace(/\W/g, '_');
    return captured(suite, options, libtest, { [`CARGO_TARGET_${target}_RUNNER`]: captureScript(options) });
  },
  maven: onJvm,
  gradle: onJvm,
};

/** Makes a suite of one test step ready to run many times. Its code is compiled once, here. */
export async function rig(suite: Suite, options: RigOptions): Promise<Rigging> {
  const [runner = '', ...others] = suite.steps.flatMap(({ runners }) => runners);
  const rigger = others.length === 0 && process.platform !== 'win32' ? RIGGERS[runner] : undefined;
  return rigger?.(suite, options) ?? {};
}

async function served(suite: Suite, options: RigOptions): Promise<Rigging> {
  if (suite.steps.some(({ command }) => STARTS_SEVERAL.test(command.replace(/'[^']*'|"[^"]*"/g, '')))) return {};
  const launch = (socket: string, signal: AbortSignal): Promise<Run> =>
    runSuite(suite, { root: options.root, env: { ...options.env, PAN_SERVE: socket }, timeoutMs: Infinity, signal });
  const one = await servedRig({ launch }, options);
  return one ? { rigs: [one] } : {};
}

/** Runs the command with something in place of its test programs that only notes how they were started. */
async function capture(
  suite: Suite,
  options: RigOptions,
  env: Record<string, string>,
): Promise<Run & { launches: string }> {
  const launches = join(options.folder, 'launches');
  mkdirSync(launches);
  return {
    ...(await runSuite(suite, { ...options, env: { ...options.env, ...env, PAN_CAPTURE: launches } })),
    launches,
  };
}

async function captured(
  suite: Suite,
  options: RigOptions,
  dialect: Dialect,
  env: Record<string, string>,
  improve: typeof warmed = (rig) => rig,
): Promise<Rigging> {
  const { launches, loadFailures, outcome } = await capture(suite, options, env);
  const programs: Program[] = readdirSync(launches)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(launches, name), 'utf8')));
  // The project's tests may start the same tool, and must get the real thing.
  for (const program of programs) for (const name of Object.keys(env)) program.env[name] = process.env[name];
  const isParallel = dialect.isParallel && !suite.steps.some(({ command }) => ONE_AT_A_TIME.test(command));
  const isWhole = programs.length > 0 && outcome !== 'timed_out';
  return {
    ...(isWhole && { rigs: [improve(programRig(programs, { ...dialect, isParallel }, options), programs, options)] }),
    compileErrors: loadFailures.filter(({ kind }) => kind === 'compile'),
  };
}

async function onJvm(suite: Suite, options: RigOptions): Promise<Rigging> {
  const PAN_TRIAL = settingOf({ mutant: CONTROL, loopLimit: 0 }, newJournal(options.folder));
  const { launches, tests, loadFailures, outcome } = await capture(suite, options, { PAN_TRIAL });
  if (loadFailures.length > 0 || outcome !== 'finished') return { compileErrors: loadFailures };
  const rigs = await jvmRigs(launches, tests, options);
  return rigs ? { rigs } : {};
}

function captureScript({ folder }: RigOptions): string {
  const path = join(folder, 'capture');
  const command = [process.execPath, hookPath('trials/capture.cjs')].map(quote).join(' ');
  writeFileSync(path, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return path;
}
