import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Folder } from '@pan/harness';
import { type Shape, type ShapeOptions, shapeOf } from '../inputs/shape.ts';
import { PROGRAMS } from '../programs.ts';
import { withScratch } from './scratch.ts';
import { type Call, failure, type Outcome, succeeding } from './shell.ts';
import { type Snapshot, Snapshots } from './snapshots.ts';
import type { Stage } from './stage.ts';

/** A call, and how to tell that it worked. `{a.b}` in its texts stands for a fact of the shape or of an earlier answer. */
export interface Checked extends Call {
  /** Something that its output has to hold. */
  says?: string | RegExp | undefined;
  /** A folder of the world, if not the project. */
  cwd?: string | undefined;
}

/** All that is on the PATH, so that no coding host of this machine can be started. */
const TOOLS = ['bash', 'cat', 'cp', 'env', 'git', 'npm', 'ps', 'rm', 'sed', 'sh', 'sleep', 'sync'];
const CACHES = /\/(?:\.cache|\.git\/pan\/parsed)$/;
const GIT_CONFIG = '[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n';

/** A home, a PATH and a generated project, which can be put into any stage. */
export class World {
  readonly shape: Shape;
  readonly root: Folder;
  readonly home: Folder;
  readonly project: Folder;
  readonly programs: Record<string, string> = { ...PROGRAMS };
  readonly #env: NodeJS.ProcessEnv;
  readonly #snapshots: Snapshots;
  readonly #reached = new Map<Stage | undefined, { snapshot: Snapshot; facts: object }>();
  #facts: object;

  static use<Result>(shape: ShapeOptions, work: (world: World) => Promise<Result>): Promise<Result> {
    return withScratch((folder) => work(new World(folder, shapeOf(shape))));
  }

  private constructor(root: string, shape: Shape) {
    this.shape = shape;
    this.#env = { HOME: join(root, 'home'), PATH: join(root, 'bin'), TMPDIR: join(root, 'tmp'), NO_COLOR: '1' };
    this.root = new Folder(root, this.#env);
    this.home = new Folder(join(root, 'home'), this.#env).write({ '.gitconfig': GIT_CONFIG, 'empty.cjs': '' });
    this.project = new Folder(join(root, 'project'), this.#env);
    for (const folder of ['bin', 'project', 'tmp']) mkdirSync(join(root, folder));
    symlinkSync(process.execPath, join(root, 'bin/node'));
    for (const tool of TOOLS) symlinkSync(onPath(tool), join(root, 'bin', tool));

    this.#facts = shape.facts;
    this.#snapshots = new Snapshots(root, CACHES);
  }

  /** Takes a stage's steps once, and from then on restores what they left. Returns whether any file had to change. */
  async enter(stage: Stage | undefined): Promise<boolean> {
    const reached = this.#reached.get(stage);
    if (reached) {
      this.#facts = reached.facts;
      return this.#snapshots.restore(reached.snapshot);
    }
    // What the world holds before its first stage is part of every stage.
    if (stage) await this.enter(stage.parent);
    for (const step of stage?.steps ?? []) await (typeof step === 'string' ? this.#learn({ line: step }) : step(this));
    this.#reached.set(stage, { snapshot: this.#snapshots.take(), facts: this.#facts });
    return true;
  }

  /** Throws unless the call worked. */
  async run({ says = '', cwd = 'project', ...call }: Checked): Promise<Outcome> {
    const place = { cwd: this.root.path(cwd), env: this.#env, programs: this.programs };
    const filled = {
      ...call,
      line: this.fill(call.line),
      input: this.fill(call.input?.replaceAll('{cwd}', place.cwd) ?? ''),
    };
    const outcome = await succeeding(filled, place);
    // The peers print a long answer into a file, and name that.
    const answer = outcome.stdout.replace(/^@file:(.+)/, (_, file: string) => readFileSync(file, 'utf8'));
    const isSaid = typeof says === 'string' ? answer.includes(this.fill(says)) : says.test(answer);
    if (!isSaid) throw failure(filled, `did not say ${says}`, outcome);
    return outcome;
  }

  /** Runs a call, and keeps the fields of its answer as facts. */
  async #learn(call: Checked): Promise<void> {
    const { stdout } = await this.run(call);
    if (stdout.startsWith('{')) this.#facts = { ...this.#facts, answer: JSON.parse(stdout) };
  }

  fill(template: string): string {
    return template.replace(/(?<!\$)\{([a-z][\w.]*)\}/g, (_, path: string) => {
      const fact = path.split('.').reduce<unknown>((within, key) => Object(within)[key], this.#facts);
      if (fact === undefined) throw new Error(`There is no {${path}} in ${JSON.stringify(this.#facts).slice(0, 800)}`);
      return String(fact);
    });
  }
}

function onPath(tool: string): string {
  const found = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, tool))
    .find(existsSync);
  if (!found) throw new Error(`The bench needs ${tool} on the PATH.`);
  return found;
}
