import { Repo, Workbench } from '@pan/repo';
import { print, run } from './script.ts';
import { changeBetween, judgeStatically } from './static-gates.ts';

// One cold run of the static gates on the uncommitted change in the current folder.
run(async () => {
  const repo = await Repo.open(process.cwd());
  const rulesMs = await Workbench.use(repo, async (bench) => {
    const change = await changeBetween(bench, await bench.tree('HEAD'), await bench.snapshot());
    const start = performance.now();
    await judgeStatically(change);
    return performance.now() - start;
  });
  const { user, system } = process.cpuUsage();
  print(JSON.stringify({ rulesMs, processMs: performance.now(), cpuMs: (user + system) / 1000 }));
});
