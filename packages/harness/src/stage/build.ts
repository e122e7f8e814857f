import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { type Env, findProgram } from '@pan/adapters';
import { type Script, type Source, startDouble } from '@pan/model-double';
import { Unavailable } from '../outcomes.ts';
import { installPinned, rigNamed } from '../rigs/index.ts';
import { DUMMY_KEY } from '../rigs/rig.ts';
import type { Setup } from '../scenario.ts';
import { Folder } from './folder.ts';
import { MODEL_PORT, sealer } from './namespace.ts';
import { Stage } from './stage.ts';

export interface Blueprint {
  setup: Setup;
  host: string | undefined;
  seed: number;
  /** An empty folder for all of the trial's files. */
  root: string;
  source: Source;
  /** The name of a real model that hosts are to ask for. */
  model: string | undefined;
  signal: AbortSignal | undefined;
  play(script: Script): void;
  /** Takes what has to be done when the trial is over. */
  defer(cleanUp: () => Promise<void>): void;
}

const GIT_CONFIG = '[user]\nname = Harness\nemail = harness@example.com\n';
const binOf = (folder: string): string => join(folder, 'node_modules', '.bin');

/** A seeded project and a scratch home, with hosts wired to a double. The product is fetched, but not yet installed. */
export async function buildStage({ setup, host, root, source, model, defer, ...rest }: Blueprint): Promise<Stage> {
  const rigs = [...new Set([host ?? [], setup.also ?? []].flat())].map(rigNamed);
  const seal = rigs.length > 0 ? sealer() : undefined;
  const env: Env = { GIT_CONFIG_NOSYSTEM: '1' };
  const [project, home, tmp, bin] = ['project', 'home', 'tmp', 'bin'].map((name) => {
    mkdirSync(join(root, name));
    return new Folder(join(root, name), env);
  }) as [Folder, Folder, Folder, Folder];
  linkPrograms(bin, setup.programs);

  const socket = join(root, 'model.sock');
  const double = await startDouble(source, seal ? { socket, port: MODEL_PORT } : {});
  defer(double.close);
  if (!seal) Object.assign(env, clientVariables(double.url));

  const path = [bin.root, '/usr/bin', '/bin'];
  for (const rig of rigs) {
    const folder = await installPinned(rig);
    const wired = rig.wire({ url: double.url, retries: setup.retries ?? 0, cache: join(folder, 'cache'), model });
    path.unshift(binOf(folder));
    home.write(wired.home ?? {});
    Object.assign(env, wired.env);
  }

  const shared = await setup.product?.fetch();
  const product = await patched(shared, setup.patch, join(root, 'product'));
  const isHidden = setup.product?.onPath === false;
  if (product && !isHidden) path.unshift(binOf(product.root));
  Object.assign(env, { HOME: home.root, TMPDIR: tmp.root, PATH: path.join(delimiter) }, setup.env);
  home.write({ '.gitconfig': GIT_CONFIG });
  plant(project, setup.seed);

  return new Stage({
    ...rest,
    ...{ project, home, product, env, rigs, double },
    rig: host === undefined ? undefined : rigs[0],
    productId: shared && basename(shared),
    hiddenBin: product && isHidden ? binOf(product.root) : undefined,
    seal: (argv) => seal?.(argv, socket) ?? argv,
  });
}

/** Links, since the folders that these are in may hold a coding host of the machine's own. */
function linkPrograms(bin: Folder, programs: readonly string[] = []): void {
  symlinkSync(process.execPath, bin.path('node'));
  for (const name of new Set(['git', 'npm', 'npx', ...programs.filter((program) => program !== 'node')])) {
    const path = findProgram({ name }, { PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) });
    if (path) symlinkSync(path, bin.path(name));
    else if (programs.includes(name))
      throw new Unavailable(`The scenario needs \`${name}\`, which is not on the PATH.`);
  }
}

/** Where there is no host, the vendors' own client libraries find the double through these. */
function clientVariables(url: string): Env {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: DUMMY_KEY,
  };
}

async function patched(shared: string | undefined, patch: Setup['patch'], own: string): Promise<Folder | undefined> {
  if (!patch) return shared === undefined ? undefined : new Folder(shared);
  if (shared === undefined) throw new Error('There is no product to patch. To change the project, use `before`.');
  cpSync(shared, own, { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith('.tgz') });
  const copy = new Folder(own);
  await patch(copy);
  return copy;
}

function plant(project: Folder, seed: Setup['seed'] = {}): void {
  if (typeof seed === 'string' || seed instanceof URL) {
    // The `.git` of a worktree points into a real repository, which a trial would then commit to.
    cpSync(seed, project.root, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => basename(path) !== '.git',
    });
  } else project.write(seed);
  project.git('init', '--quiet', '--initial-branch=main');
  project.commit('Start');
}
