import { posix } from 'node:path';
import type { Host, Scope } from './host.ts';
import { PAN_FILES } from './installation.ts';

/** The small files that go into git in place of the runtime, which does not. */
export function launchers(host: Host, scope: Scope): Record<string, string> {
  const advice =
    "PAN's runtime is missing, as it is in any fresh clone. " +
    `Install PAN, then run this in the project: pan-install --${host.name} --${scope}`;
  const foreign = host.layout.foreignHookVariable;
  const standDown = `// Another host runs these hooks beside its own, which already call PAN.\nif (process.env.${foreign}) process.exit();\n\n`;
  return {
    [PAN_FILES.gitignore]: 'node_modules/\n',
    [PAN_FILES.launcher]: launcher(
      PAN_FILES.launcher,
      `console.error(${JSON.stringify(advice)});\n  process.exitCode = 2;`,
    ),
    [PAN_FILES.hookLauncher]: launcher(
      PAN_FILES.hookLauncher,
      '// A teammate who does not use PAN is left in peace.',
      foreign ? standDown : '',
    ),
  };
}

function launcher(path: string, whenMissing: string, opening = ''): string {
  const entry = posix.relative(posix.dirname(path), `${PAN_FILES.runtime}/dist/${posix.basename(path)}`);
  return `/* eslint-disable */
// Written by pan-install. Starts PAN's runtime, which git ignores.
const { existsSync } = require('node:fs');
const { resolve } = require('node:path');

${opening}const entry = '${entry}';

// A linked worktree has no ignored files, so it borrows the runtime of the main one.
function inMainWorktree() {
  const args = ['rev-parse', '--git-common-dir', '--show-prefix'];
  const { stdout } = require('node:child_process').spawnSync('git', args, { cwd: __dirname, encoding: 'utf8' });
  const [gitFolder, prefix = ''] = (stdout ?? '').split('\\n');
  return resolve(__dirname, gitFolder, '..', prefix, entry);
}

const here = resolve(__dirname, entry);
const runtime = existsSync(here) ? here : inMainWorktree();
if (existsSync(runtime)) {
  require(runtime);
} else {
  ${whenMissing}
}
`;
}
