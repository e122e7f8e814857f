import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { listFiles, Repo } from '@pan/repo';

// Beyond this, a file is generated or data, and nobody reads it.
const LARGEST_READ = 1024 * 1024;

const NOT_THE_PROJECTS = /(?:^|\/)\.(?:planning|claude|codex|gemini|opencode)\/|^\.github\/(?:\w+\/)?pan[-./]/;

/** The project's own files: what git does not ignore, without plans and without what PAN installed. */
export class Codebase {
  private constructor(
    readonly root: string,
    /** Bytes, by path from the project's root. */
    readonly sizes: ReadonlyMap<string, number>,
  ) {}

  static async of({ root, folder }: Planning): Promise<Codebase> {
    await Repo.open(root);
    const own = (await listFiles(root)).filter(
      (path) => !NOT_THE_PROJECTS.test(path) && !path.startsWith(`${folder}/`),
    );
    const sizes = own.flatMap((path) => {
      const entry = lstatSync(join(root, path), { throwIfNoEntry: false });
      return entry?.isFile() ? [[path, entry.size] as const] : [];
    });
    return new Codebase(root, new Map(sizes));
  }

  get files(): string[] {
    return [...this.sizes.keys()];
  }

  has(path: string): boolean {
    return this.sizes.has(path);
  }

  isReadable(path: string): boolean {
    return (this.sizes.get(path) ?? Number.POSITIVE_INFINITY) <= LARGEST_READ;
  }

  /** Empty for a file that is not worth reading. */
  text(path: string): string {
    return this.isReadable(path) ? new TextDecoder().decode(readFileSync(join(this.root, path))) : '';
  }
}
