import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Repo, Workbench } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { recentCommits } from './history.ts';
import { print, run } from './script.ts';

interface Edit {
  path: string;
  before: string;
  after: string;
}

const CODE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;
const SEARCHED_COMMITS = 2000;

run(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      files: { type: 'string', default: '300' },
      runs: { type: 'string', default: '7' },
      keep: { type: 'boolean' },
    },
  });
  if (positionals.length === 0) throw new Error('Usage: static-speed [--files N] [--runs N] [--keep] <repository>...');
  const edits: Edit[] = [];
  for (const [index, folder] of positionals.entries()) {
    const share = Math.ceil((Number(values.files) - edits.length) / (positionals.length - index));
    const found = await latestEdits(await Repo.open(folder), share);
    edits.push(...found.map((edit) => ({ ...edit, path: `project${index}/${edit.path}` })));
  }
  const kilobytes = edits.reduce((sum, { after }) => sum + after.length, 0) / 1000;
  const tests = edits.filter(({ path }) => roleOf(path) === 'test').length;
  print(
    `${edits.length} changed files, ${tests} of them test files, ${(kilobytes / edits.length).toFixed(1)} kB on average`,
  );

  const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
  try {
    stage(root, edits);
    const samples = Array.from({ length: Number(values.runs) }, () => coldRun(root));
    for (const [key, label] of Object.entries({
      rulesMs: 'rules, wall',
      processMs: 'process, wall',
      cpuMs: 'process, CPU',
      verbMs: 'pan verify test-integrity, wall',
    })) {
      const sorted = samples.map((sample) => Math.round(sample[key] ?? 0)).sort((a, b) => a - b);
      print(`${label}: median ${sorted[sorted.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}`);
    }
  } finally {
    if (values.keep) print(`The change is in ${root}`);
    else rmSync(root, { recursive: true });
  }
});

/** The last real edit to each of the code files that changed most recently. */
function latestEdits(repo: Repo, amount: number): Promise<Edit[]> {
  return Workbench.use(repo, async (bench) => {
    const edits = new Map<string, Edit>();
    for (const { id, parent } of recentCommits(repo.root, SEARCHED_COMMITS)) {
      const [base, head] = await Promise.all([bench.tree(parent), bench.tree(id)]);
      for (const { path, status } of await bench.diff(base, head)) {
        if (status !== 'modified' || !CODE.test(path) || edits.has(path)) continue;
        const [before = '', after = ''] = await Promise.all([base.read(path), head.read(path)]);
        if (edits.set(path, { path, before, after }).size === amount) return [...edits.values()];
      }
    }
    return [...edits.values()];
  });
}

/** Commits the old texts, and leaves the new ones in the working tree. */
function stage(root: string, edits: readonly Edit[]): void {
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: root });
  const write = (side: 'before' | 'after'): void => {
    for (const edit of edits) {
      mkdirSync(dirname(join(root, edit.path)), { recursive: true });
      writeFileSync(join(root, edit.path), edit[side]);
    }
  };
  write('before');
  git('init', '--quiet');
  git('add', '.');
  git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message=Base');
  write('after');
}

function coldRun(cwd: string): Record<string, number> {
  const script = fileURLToPath(new URL('static-run.cjs', import.meta.url));
  return { ...JSON.parse(execFileSync(process.execPath, [script], { cwd, encoding: 'utf8' })), verbMs: timeVerb(cwd) };
}

function timeVerb(cwd: string): number {
  const pan = fileURLToPath(new URL('../../cli/dist/pan.cjs', import.meta.url));
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [pan, 'verify', 'test-integrity'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status === null || status > 1 || stdout === '') throw new Error(`pan gave no verdict: ${stderr}`);
  return performance.now() - start;
}
