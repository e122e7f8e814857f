import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type GitOptions, type GitOutput, runGit } from './git.ts';
import type { Repo } from './repo.ts';

const SETTINGS = [
  // Each of these would make git write beside the user's index, or leave files out of ours.
  ...['core.splitIndex', 'core.sparseCheckout', 'core.safecrlf', 'core.fsmonitor', 'index.sparse'].map(
    (key) => `${key}=false`,
  ),
  // What is written here lasts for one run, so it is not worth compressing or flushing.
  'core.looseCompression=0',
  'pack.compression=0',
  'core.fsync=none',
].flatMap((setting) => ['-c', setting]);
const REMOVE = { recursive: true, force: true, maxRetries: 3 };

/** A temporary folder in which git reads the repository's objects and configuration, but writes its own. */
export class PrivateStore {
  readonly folder: string;
  readonly objectsDir: string;
  #files = 0;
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
    const env = { GIT_OBJECT_DIRECTORY: this.objectsDir, ...options.env };
    return runGit(cwd, [...SETTINGS, ...args], { ...options, env });
  }

  async git(args: string[], options?: GitOptions, cwd?: string): Promise<string> {
    return (await this.run(args, options, cwd)).stdout.toString().replace(/\n$/, '');
  }

  async remove(): Promise<void> {
    await rm(this.folder, REMOVE);
    process.off('exit', this.#removeAtExit);
  }
}
