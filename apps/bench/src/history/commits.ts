import { execFileSync } from 'node:child_process';

/** The newest commits that are not merges, each with its parent. */
export function recentCommits(root: string, amount: number): { id: string; parent: string }[] {
  const args = ['rev-list', '--parents', '--min-parents=1', '--max-parents=1', `--max-count=${amount}`, 'HEAD'];
  const lines = execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\n').filter(Boolean);
  return lines.map((line) => {
    const [id = '', parent = ''] = line.split(' ');
    return { id, parent };
  });
}
