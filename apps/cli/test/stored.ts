import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRepo } from '@pan/fixtures';

export const FORMATS = fileURLToPath(new URL('../../../fixtures/formats', import.meta.url));

/** The demo's project, with its second phase verified and not yet complete, and stored trees laid over it. */
export function storedProject(...formats) {
  const project = createRepo();
  execFileSync('git', ['fast-import', '--quiet'], { cwd: project.root, input: readFileSync(join(FORMATS, 'history')) });
  project.git('checkout', '--quiet', '--force', 'unfinished');
  for (const format of formats) cpSync(join(FORMATS, format), project.root, { recursive: true });
  return project;
}
