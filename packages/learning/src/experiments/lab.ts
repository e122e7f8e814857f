import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { attempt, Planning } from '@pan/planning';
import { Repo } from '@pan/repo';
import { isInside, PanError, realPathOf } from '@pan/store';
import { isCheckoutOfPan } from '../promoted/shelves.ts';
import { type Experiment, experimentAt } from './experiment.ts';
import { nameOf } from './slug.ts';

export interface LabOptions {
  /** Any folder of the project that experiments are kept out of, and harvested into. */
  cwd: string;
  /** By default, the setting `experiments_root`, or else `~/pan-experiments`. */
  root?: string | undefined;
  env?: NodeJS.ProcessEnv;
}

/** The folder that holds experiments. It may not exist yet. */
export class Lab {
  private constructor(readonly root: string) {}

  static async open({ cwd, root, env = process.env }: LabOptions): Promise<Lab> {
    if (root?.trim() === '') throw new PanError('usage', '--root is empty.', { fix: 'Give it a folder.' });
    const planning = Planning.openOrNew(cwd);
    const typed = root ?? planning.config().experiments_root;
    // A shell leaves the tilde of `--root=~/x` as it is.
    const expanded = typed.replace(/^~(?=$|[/\\])/, () => env.HOME || homedir());
    const path = resolve(root === undefined ? planning.root : cwd, expanded);
    const real = realPathOf(path);
    const repository = (await repositoriesOf(cwd)).find((folder) => isInside(folder, real)) ?? checkoutAround(real);
    if (repository) {
      const where = real === path ? path : `${path} leads to ${real}, which`;
      throw new PanError('root_inside_repository', `${where} is inside the repository ${repository}.`, {
        fix: 'Give --root a folder outside it, where no agent of an experiment is near your work.',
      });
    }
    if (statSync(real, { throwIfNoEntry: false })?.isFile())
      throw new PanError('not_a_folder', `${path} is a file.`, { fix: 'Give --root a folder.' });
    return new Lab(real);
  }

  /** By name. Whatever else lies in the root is none of PAN's business. */
  all(): Experiment[] {
    const names = existsSync(this.root) ? readdirSync(this.root).sort() : [];
    return names.flatMap((name) => attempt(name, () => experimentAt(join(this.root, nameOf(name)))).value ?? []);
  }

  get(name: string): Experiment {
    const archived = this.archivedAs(name).map((one) => one.name);
    if (archived.length === 0) return experimentAt(join(this.root, name));
    throw new PanError('no_such_experiment', `${name} has been archived, as ${archived.join(' and ')}.`, {
      fix: 'Give the archived name.',
    });
  }

  /** The same, except that a slug still leads to its one archived experiment. */
  find(name: string): Experiment {
    const [only, other] = this.archivedAs(name);
    return only && !other ? only : this.get(name);
  }

  /** None while an experiment has the slug. */
  private archivedAs(name: string): Experiment[] {
    return existsSync(join(this.root, nameOf(name))) ? [] : this.all().filter(({ slug }) => slug === name);
  }
}

/** The working tree around `cwd` and, if that is a linked one, the main one too. */
async function repositoriesOf(cwd: string): Promise<string[]> {
  const repo = await Repo.open(cwd).catch((error) =>
    error.code === 'not_a_repository' ? undefined : Promise.reject(error),
  );
  return repo ? [repo.root, repo.commonDir.replace(/[/\\]\.git$/, '')].map(realPathOf) : [];
}

function checkoutAround(folder: string): string | undefined {
  if (isCheckoutOfPan(folder)) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}
