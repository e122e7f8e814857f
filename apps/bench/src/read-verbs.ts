import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { currentPhase, type TreeSize, writePlanningTree } from './planning-tree.ts';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan-tools.cjs', import.meta.url));
const USUAL: TreeSize = { phases: 8, plansPerPhase: 3 };
/** The peer has neither of these verbs, and answers both questions with `progress`. */
const PEER_VERB: Record<string, string> = { next: 'progress', status: 'progress' };

run(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runs: { type: 'string', default: '15' },
      phases: { type: 'string', default: '200' },
      pan: { type: 'string', default: PAN },
    },
  });
  const [peer] = positionals;
  if (!peer) throw new Error("Usage: read-verbs <pan-wizard's pan-tools.cjs> [--runs N] [--phases N] [--pan FILE]");
  for (const size of [USUAL, { phases: Number(values.phases), plansPerPhase: 5 }]) {
    const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
    try {
      writePlanningTree(root, size);
      writeFileSync(join(root, 'bare.cjs'), '');
      print(`\n${size.phases} phases, ${size.phases * size.plansPerPhase} plans. CPU ms added to a bare node:\n`);
      print('| Verb | Bare node | Peer | Cached | Uncached | Cached ÷ peer |\n|---|---|---|---|---|---|');
      for (const verb of verbsFor(size)) {
        const ours = [resolve(values.pan), ...verb.split(' ')];
        const theirs = [resolve(peer), ...(PEER_VERB[verb] ?? verb).split(' ')];
        print(`| ${[verb, ...compare(root, ours, theirs, Number(values.runs))].join(' | ')} |`);
      }
    } finally {
      rmSync(root, { recursive: true });
    }
  }
});

function verbsFor(size: TreeSize): string[] {
  return [
    ...['roadmap analyze', 'state', 'state-snapshot', 'phases list --type plans'],
    ...['phase-plan-index', 'init plan-phase'].map((verb) => `${verb} ${currentPhase(size)}`),
    ...['init progress', 'progress', 'status', 'next'],
  ];
}

/** The commands take turns, so that a change in the machine's load falls on all alike. */
function compare(root: string, ours: string[], theirs: string[], runs: number): string[] {
  // Fills the cache of compiled code, which is made once for an installation.
  cpuMs(root, ours);
  const rounds = Array.from({ length: runs }, () => {
    rmSync(join(root, '.git', 'pan'), { recursive: true, force: true });
    const [bare = 0, ...others] = [['bare.cjs'], theirs, ours, ours].map((args) => cpuMs(root, args));
    return [bare, ...others.map((ms) => ms - bare)];
  });
  const [bare = 0, peer = 0, uncached = 0, cached = 0] = [0, 1, 2, 3].map(
    (column) => rounds.map((round) => round[column] ?? 0).sort((a, b) => a - b)[runs >> 1],
  );
  return [...[bare, peer, cached, uncached].map(String), (cached / peer).toFixed(2)];
}

/** Node cannot read a child's CPU time, so bash does. */
function cpuMs(cwd: string, args: string[]): number {
  const { status, stderr } = spawnSync('bash', ['-c', 'time "$@"', 'bash', process.execPath, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, TIMEFORMAT: '%3U %3S' },
    encoding: 'utf8',
  });
  const [, user, system] = /(\S+) (\S+)\n$/.exec(stderr) ?? [];
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  return Math.round(1000 * (Number(user) + Number(system)));
}
