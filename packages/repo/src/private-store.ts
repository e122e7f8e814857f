import { mkdirSync, mkdtempSync, realpathSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PanError } from '@pan/store';
import { type GitOptions, type GitOutput, runGit } from './git.ts';
import type { Repo } from './repo.ts';

export const SETTINGS = [
  // Each of these would make git write beside the user's index, or leave files out of ours.
  ...['core.splitIndex', 'core.sparseCheckout', 'core.safecrlf', 'core.fsmonitor', 'index.sparse'].map(
    (key) => `${key}=false`,
  ),
  // The user's hooks are for their own checkouts.
  `core.hooksPath=${devNull}`,
  // What is written here lasts for one run, so it is not worth compressing or flushing.
  'core.looseCompression=0',
  'pack.compression=0',
  'core.fsync=none',
].flatMap((setting) => ['-c', setting]);
/** Git does not always say why it could not write a file. */
const NEARLY_FULL_BYTES = 1024 * 1024;
export const REMOVE = { recursive: true, force: true, maxRetries: 3 };

/** A temporary folder in which git reads the repository's objects and configuration, but writes its own. */
export class PrivateStore {
  readonly folder: string;
  readonly objectsDir: string;
  #files = 0;
  #running: Promise<unknown> = Promise.resolve();
  readonly #removeAtExit = (): void => rmSync(this.folder, REMOVE);

  constructor(readonly repo: Repo) {
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'pan-')));
    this.objectsDir = join(this.folder, 'objects');
    mkdirSync(join(this.objectsDir, 'info'), { recursive: true });
    writeFileSync(join(this.objectsDir, 'info', 'alternates'), `${repo.objectsDir}\n`);
    process.once('exit', this.#removeAtExit);
  }

  newFile(): string {
    return join(this.folder, `file-${this.#files++}`);
  }

  run(args: string[], options: GitOptions = {}, cwd: string = this.repo.root): Promise<GitOutput> {
    const env = { GIT_OBJECT_DIRECTORY: this.objectsDir, GIT_NO_REPLACE_OBJECTS: '1', ...options.env };
    const output = runGit(cwd, [...SETTINGS, ...args], { ...options, env }).catch((cause: Error) => {
      throw this.#isFull(cause) ? noRoom(cause) : cause;
    });
    this.#running = Promise.allSettled([this.#running, output]).then(() => {});
    return output;
  }

  async git(args: string[], options?: GitOptions, cwd?: string): Promise<string> {
    return (await this.run(args, options, cwd)).stdout.toString().replace(/\n$/, '');
  }

  async remove(): Promise<void> {
    // When one command fails, those beside it are still writing here.
    await this.#running;
    await rm(this.folder, REMOVE);
    process.off('exit', this.#removeAtExit);
  }

  #isFull({ message }: Error): boolean {
    const { bavail, bsize } = statfsSync(dirname(this.folder));
    return (
      /No space left|Out of diskspace|quota exceeded/.test(message) ||
      (/unable to write/.test(message) && bavail * bsize < NEARLY_FULL_BYTES)
    );
  }
}

function noRoom(cause: Error): PanError {
  return new PanError('disk_full', `The temporary folder ${tmpdir()} has no room for a copy of the project.`, {
    fix: 'Free some space there, or name another folder in TMPDIR.',
    cause,
  });
}
