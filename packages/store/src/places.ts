import fs from 'node:fs';
import { join } from 'node:path';

/** A folder named `.git` is not enough: a sandbox may put an empty one in any folder that it lets a command write to. */
export function isRepositoryRoot(folder: string): boolean {
  const git = join(folder, '.git');
  return fs.existsSync(git) && (fs.existsSync(join(git, 'HEAD')) || fs.statSync(git).isFile());
}
