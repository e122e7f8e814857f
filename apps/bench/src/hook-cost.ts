import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { currentPhase, type TreeSize, writePlanningTree } from './planning-tree.ts';
import { print, run } from './script.ts';

const INSTALLER = fileURLToPath(new URL('../../installer/dist/pan-install.cjs', import.meta.url));
const HOOK = '.claude/pan/pan-hook.cjs';
const SOURCE = 'export const total = (items) => items.reduce((sum, { price }) => sum + price, 0);\n'.repeat(100);

const shell = (command: string): object => ({ tool_name: 'Bash', tool_input: { command } });
const write = (file_path: string): object => ({ tool_name: 'Write', tool_input: { file_path, content: SOURCE } });
const edit = (file_path: string): object => ({
  agent_type: 'pan-executor',
  tool_name: 'Edit',
  tool_input: { file_path, old_string: 'total', new_string: 'sum' },
});

run(async () => {
  const { values } = parseArgs({
    options: { runs: { type: 'string', default: '60' }, phases: { type: 'string', multiple: true } },
  });
  for (const phases of values.phases ?? ['8', '200']) {
    const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
    try {
      measure(root, { phases: Number(phases), plansPerPhase: 3 }, Number(values.runs));
    } finally {
      rmSync(root, { recursive: true });
    }
  }
});

function measure(root: string, size: TreeSize, runs: number): void {
  const planned = `test/${String(currentPhase(size)).padStart(2, '0')}-01.test.js`;
  const calls = {
    'A command that only reads': shell('npm test 2>&1 | tail -20'),
    'A commit': shell('git add src/cart.js && git commit -m "Add the cart"'),
    'A command that writes': shell(`mkdir -p src && cat > src/cart.js <<'EOF'\n${SOURCE}EOF`),
    'A new file': write('src/cart.js'),
    "An executor's edit of source": edit('src/total.js'),
    "An executor's edit of a planned test": edit(planned),
    'Denied: the state file': write('.planning/state.md'),
    'Denied: --force': shell('pan phase complete 1 --force --reason done'),
    "Denied: an executor's edit of another test": edit('test/old.test.js'),
  };
  writeProject(root, size, ['src/total.js', planned, 'test/old.test.js']);

  print(`\n${size.phases} phases. Median wall time of the installed hook:\n`);
  print('| Call | Bare node | Hook | Ratio |\n|---|---|---|---|');
  for (const [name, call] of Object.entries(calls)) {
    const input = JSON.stringify({ cwd: root, ...call });
    const time = (...args: string[]): number => {
      const start = performance.now();
      const { stdout, stderr } = spawnSync(process.execPath, args, {
        cwd: root,
        input,
        env: { PATH: process.env.PATH },
      });
      const ms = performance.now() - start;
      const isWrong = args[0] === HOOK && (stderr.length > 0 || stdout.length > 0 !== name.startsWith('Denied'));
      if (isWrong) throw new Error(`${name}: ${stdout}${stderr}`);
      return ms;
    };
    // The two take turns, so that a change in the machine's load falls on both alike.
    const rounds = Array.from({ length: runs }, () => [time('bare.cjs'), time(HOOK, 'pre-tool', '--host', 'claude')]);
    const [bare = 0, hook = 0] = [0, 1].map(
      (column) => rounds.map((round) => round[column] ?? 0).sort((a, b) => a - b)[runs >> 1],
    );
    print(`| ${name} | ${bare.toFixed(1)} ms | ${hook.toFixed(1)} ms | ${(hook / bare).toFixed(2)} |`);
  }
}

function writeProject(root: string, size: TreeSize, files: string[]): void {
  writePlanningTree(root, size);
  for (const folder of ['src', 'test']) mkdirSync(join(root, folder));
  for (const file of files) writeFileSync(join(root, file), SOURCE);
  writeFileSync(join(root, 'bare.cjs'), '');
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: root });
  git('add', 'src', 'test');
  git('commit', '--message=Start');
  execFileSync(process.execPath, [INSTALLER, '--claude', '--local'], { cwd: root, env: { HOME: join(root, 'home') } });
}
