import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Setup, Step } from '../scenario.ts';
import { cacheFolder } from '../stage/cache.ts';
import type { Stage } from '../stage/stage.ts';
import type { SeedProject, Work } from './corpus.ts';
import type { CorpusLabel } from './label.ts';
import { changedFiles, type Tree } from './patch.ts';

const isPlan = (path: string): boolean => path.endsWith('-plan.md');
export const isVerification = (path: string): boolean => path.endsWith('-verification.md');

export function filesWhere(tree: Tree, isWanted: (path: string) => boolean): Tree {
  return Object.fromEntries(Object.entries(tree).filter(([path]) => isWanted(path)));
}

/** The project before its phase was planned, and what its tests need to run in a scratch home. */
export function setupOf({ seed, programs }: SeedProject, config: object = {}): Omit<Setup, 'steps'> {
  const { RUSTUP_HOME = join(homedir(), '.rustup'), JAVA_HOME } = process.env;
  return {
    seed: { ...filesWhere(seed, (path) => !isPlan(path)), '.planning/config.json': `${JSON.stringify(config)}\n` },
    programs,
    // Without a shared cache, each trial would compile Go's standard library again.
    env: { RUSTUP_HOME, GOCACHE: join(cacheFolder(), 'go-build'), ...(JAVA_HOME && { JAVA_HOME }) },
  };
}

export function planning({ seed }: SeedProject): Step {
  return ({ project }) => project.commit('Plan phase 1', filesWhere(seed, isPlan));
}

/** The commits say the same of a defect as of a twin. */
export function building({ project: { seed }, verified }: Work): Step {
  const built = filesWhere(changedFiles(seed, verified), (path) => !isVerification(path));
  return ({ project }) => project.commit('Build phase 1', built);
}

/** Stands for a verifier that passes everything. */
export function verifying({ verified, tree }: Work): Step {
  return ({ project }) => {
    project.commit('Verify phase 1', filesWhere(verified, isVerification));
    if (Object.keys(changedFiles(verified, tree)).length > 0) project.commit('Tidy up', changedFiles(verified, tree));
  };
}

export function labelOf(tier: CorpusLabel['tier'], { id, project, truth, twinOf }: Work): CorpusLabel {
  const known = truth && { class: truth.class, gates: truth.caught_by === 'judge' ? [] : truth.caught_by };
  return { tier, subject: id, language: project.language, twinOf, ...known };
}

/** What a verb answers. A crash or a complaint is no answer, and leaves the trial unscored. */
export async function askPan<T>(stage: Stage, ...args: string[]): Promise<T> {
  const { stdout, stderr, exitCode } = await stage.probe(['pan', ...args, '--json']);
  const answer = stdout.startsWith('{') ? JSON.parse(stdout) : undefined;
  if (answer && !answer.error && exitCode === (answer.ok === false ? 1 : 0)) return answer;
  throw new Error(`\`pan ${args.join(' ')}\` gave no answer, and exited with ${exitCode}. ${stdout}${stderr}`.trim());
}
