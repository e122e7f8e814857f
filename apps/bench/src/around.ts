import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan.cjs', import.meta.url));
const INSTALLER = fileURLToPath(new URL('../../installer/dist/pan-install.cjs', import.meta.url));
const VERBS = ['codebase estimate-size', 'codebase analyze-imports', 'doc-lint', 'knowledge ask database errors'];
const RUNS = 5;

run(async () => {
  for (const hosts of ['--claude', '--all']) print(`pan-install ${hosts}: ${medianMs([INSTALLER, hosts, '--yes'])} ms`);
  for (const repository of process.argv.slice(2))
    for (const verb of VERBS) print(`${repository}, ${verb}: ${medianMs([PAN, ...verb.split(' ')], repository)} ms`);
});

/** Each run has an empty home, and an empty project unless one is named. */
function medianMs(args: string[], repository?: string): number {
  const times = Array.from({ length: RUNS }, () => {
    const [home, project] = [mkdtempSync(join(tmpdir(), 'pan-bench-')), mkdtempSync(join(tmpdir(), 'pan-bench-'))];
    spawnSync('git', ['init', project]);
    const options = { cwd: repository ?? project, env: { PATH: process.env.PATH, HOME: home } };
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, options);
    const elapsed = performance.now() - start;
    for (const folder of [home, project]) rmSync(folder, { recursive: true });
    if (status !== 0 && status !== 1) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
    return Math.round(elapsed);
  });
  return times.sort((a, b) => a - b)[RUNS >> 1] ?? 0;
}
