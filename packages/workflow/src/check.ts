import { type JudgeOptions, judge, openBase, type Report } from '@pan/gates';
import { Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { isInstalledByPan, isOutsidePlanning, Project, type Where } from './open.ts';
import { configAt, configOf, policyOf } from './policy.ts';

export interface CheckChangeOptions extends Where, Pick<JudgeOptions, 'accept' | 'only' | 'signal' | 'onEvent'> {
  base?: string | undefined;
}

/** Judges a change that has no plan. If the project has a PAN configuration, the base's version sets the policy. */
export async function checkChange({
  cwd,
  planningDir,
  base: revision,
  ...options
}: CheckChangeOptions): Promise<Report> {
  const repo = await Repo.open(cwd);
  const planning = Planning.find(cwd, { planningDir });
  const project = planning && new Project(repo, planning);
  return Workbench.use(repo, async (bench) => {
    const base = await openBase(bench, revision);
    const include = (path: string): boolean => isOutsidePlanning(path) && !isInstalledByPan(path);
    if (!project) return judge(bench, base, { ...options, include });
    const policy = policyOf(project, configOf(await configAt(project, base.tree)));
    return judge(bench, base, {
      ...options,
      include: project.isWork,
      policy,
      newPolicy: policyOf(project, project.planning.config()),
    });
  });
}
