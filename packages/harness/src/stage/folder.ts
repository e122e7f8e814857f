import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Paths and their content. Null deletes a file. */
export type Files = Record<string, string | Uint8Array | null>;

/** A real folder, which may be a git repository. */
export class Folder {
  readonly root: string;
  readonly #env: NodeJS.ProcessEnv | undefined;

  /** Git runs in `env`, or else in this process's environment. */
  constructor(root: string, env?: NodeJS.ProcessEnv) {
    this.root = root;
    this.#env = env;
  }

  path(file: string): string {
    return join(this.root, file);
  }

  exists(file: string): boolean {
    return existsSync(this.path(file));
  }

  read(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  write(files: Files): this {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        rmSync(this.path(file), { recursive: true });
      } else {
        mkdirSync(dirname(this.path(file)), { recursive: true });
        writeFileSync(this.path(file), content);
      }
    }
    return this;
  }

  /** Throws if `from` is absent, so that nothing can rest on an edit that never happened. */
  replace(file: string, from: string | RegExp, to: string): this {
    const text = this.read(file);
    if (typeof from === 'string' ? !text.includes(from) : text.search(from) === -1) {
      throw new Error(`${file} does not contain ${typeof from === 'string' ? JSON.stringify(from) : from}`);
    }
    return this.write({ [file]: text.replace(from, () => to) });
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.root, env: this.#env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  }

  /** Commits everything and returns the commit's id. */
  commit(message = 'Change', files: Files = {}): string {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }
}
