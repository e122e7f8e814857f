import { defaultGates, type Gate, type JudgeOptions, judge, openBase, type Report } from '@pan/gates';
import { type Config, Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { mutationGate, withMutation } from './mutation/gate.ts';
import { isOutsidePlanning, Project, type Where } from './open.ts';
import { configAt, configOf, policyOf } from './policy.ts';
import { workIn } from './work.ts';

export interface CheckChangeOptions extends Where, Pick<JudgeOptions, 'accept' | 'only' | 'signal' | 'onEvent'> {
  base?: string | undefined;
}

/** Judges a change that has no plan. If the project has a PAN configuration, the base's version sets the policy. */
export function checkChange({ mutate, ...options }: CheckChangeOptions & { mutate?: boolean }): Promise<Report> {
  return judgeChange(options, (config) =>
    mutate ? withMutation(defaultGates(), (after) => mutationGate(config, after)) : defaultGates(),
  );
}

/** The same with other gates, which may depend on the base's configuration. */
export async function judgeChange(
  { cwd, planningDir, base: revision, ...options }: CheckChangeOptions,
  gatesFor: (config: Config) => Gate[],
): Promise<Report> {
  const repo = await Repo.open(cwd);
  const planning = Planning.find(cwd, { planningDir });
  const project = planning && new Project(repo, planning);
  return Workbench.use(repo, async (bench) => {
    const base = await openBase(bench, revision);
    const include = await workIn(project ?? { isCode: isOutsidePlanning }, bench, base.tree);
    if (!project) return judge(bench, base, { ...options, include, gates: gatesFor(configOf(undefined)) });
    const config = configOf(await configAt(project, base.tree));
    return judge(bench, base, {
      ...options,
      include,
      gates: gatesFor(config),
      policy: policyOf(project, config),
      newPolicy: policyOf(project, project.planning.config()),
    });
  });
}
