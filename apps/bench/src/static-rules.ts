// One cold run of the static gates on the uncommitted change in the current folder. It prints their times.
import { Repo, Workbench } from '@pan/repo';
import { changeBetween, judgeStatically } from './history/static-gates.ts';
import { print, run } from './script.ts';

run(async () =>
  Workbench.use(await Repo.open('.'), async (bench) => {
    const change = await changeBetween(bench, await bench.tree('HEAD'), await bench.snapshot());
    const [start, usage] = [performance.now(), process.cpuUsage()];
    await judgeStatically(change);
    const { user, system } = process.cpuUsage(usage);
    print(JSON.stringify({ wall: performance.now() - start, cpu: (user + system) / 1000 }));
  }),
);
