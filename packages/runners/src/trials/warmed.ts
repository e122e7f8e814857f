import { resolve } from 'node:path';
import { hookPath } from '../assets.ts';
import { runProcess } from '../process/run-process.ts';
import type { Program } from './programs.ts';
import { hitsIn, isSound } from './results.ts';
import { ServedLane } from './served.ts';
import { CONTROL, type Lane, type Rig, type RigOptions, type Trial, type TrialResult } from './types.ts';

const TIME_TO_START_MS = 10_000;

/**
 * Puts a worker that stays up in front of node:test's process for each file. A file goes to the worker only if it
 * passes there and reaches all that it does in its own process, and never for a trial that has to be fresh.
 */
export function warmed(cold: Rig, programs: readonly Program[], options: RigOptions): Rig {
  const [first] = programs;
  if (!first) return cold;
  const { cwd, env } = first;
  const argv = workerCommand(first);
  const launch = (socket: string, signal: AbortSignal): Promise<unknown> =>
    runProcess([...argv, socket], { cwd, env, signal });
  const unlike = programs.filter((program) => program.cwd !== cwd || workerCommand(program).join() !== argv.join());
  const fits = new Map(unlike.map(({ file }) => [file, false]));

  const lanes: Lane[] = [];
  const createLane = (number: number): Lane => {
    const worker = new ServedLane({ launch }, options);
    const inWorker = async (trial: Trial, file = ''): Promise<TrialResult> => {
      const result = await worker.run({ ...trial, unit: { ...trial.unit, key: file } });
      if (trial.mutant === CONTROL && !isSound(result)) await worker.retire();
      return { ...result, isClean: false };
    };
    const run = async (trial: Trial): Promise<TrialResult> => {
      const { file } = programs[Number(trial.unit.key)] ?? {};
      if (fits.get(file) && !trial.fresh) return inWorker(trial, file);
      const own = await cold.lane(number).run(trial);
      if (fits.has(file)) return own;
      fits.set(file, false);
      if (!isSound(own) || own.hits.length === 0) return own;
      const warm = await inWorker({ ...trial, timeoutMs: TIME_TO_START_MS + 5 * own.ms }, file);
      const reached = new Set(hitsIn(warm));
      fits.set(file, isSound(warm) && own.hits.every((hit) => reached.has(hit)));
      if (fits.get(file)) return { ...warm, ms: own.ms, isClean: true };
      await worker.retire();
      return own;
    };
    return { run, close: () => worker.close() };
  };
  return {
    ...cold,
    lane: (number) => (lanes[number] ??= createLane(number)),
    close: async () => void (await Promise.all(lanes.map((lane) => lane.close()))),
  };
}

function workerCommand({ argv, cwd, file }: Program): string[] {
  return argv.map((arg) => (resolve(cwd, arg) === file ? hookPath('node-test/worker.cjs') : arg));
}
