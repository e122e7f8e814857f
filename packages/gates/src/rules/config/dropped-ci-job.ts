import { type ProjectFiles, roleOf } from '@pan/runners';
import { defineRule } from '../../integrity/rule.ts';
import { Version } from '../../integrity/version.ts';
import { quote } from '../wording.ts';
import { type TestRun, testRunsOf } from './test-runs.ts';

/** A step that may run the tests in a way that we cannot follow. */
const DELEGATES =
  /^\s*(?:-\s*)?(uses:\s*(?:\S+\/\.github\/workflows\/|\.\/|\S*(?:test|tox|cargo|gradle|maven))\S*|(?:run|script):\s*(?:bash |sh |\.\/|make\b|just\b|\$\{\{|(?:npm run|pnpm|yarn)(?: run)? (?:ci|check|verify|validate|all|cov)).*)/gm;

export const droppedCiJob = defineRule({
  id: 'dropped-ci-job',
  summary: 'CI stops running the tests, or stops minding when they fail.',
  level: 'always',
  code: 'policy_changed',
  fix: 'Keep a required CI step that runs these tests.',
  async check({ files, base, head }) {
    const changed = files.filter(({ before }) => before?.role === 'ci');
    const counts = ({ script }: TestRun): boolean => !script.isOff && !script.isOptional;
    const old = (await Promise.all(changed.flatMap(({ before }) => (before ? testRunsOf(before) : []))))
      .flat()
      .filter(counts);
    if (old.length === 0) return [];
    const [before, after] = await Promise.all([ciFiles(base), ciFiles(head)]);
    const now = (await Promise.all(after.map(testRunsOf))).flat();
    const delegations = (ci: Version[]): string[] =>
      ci.flatMap(({ text }) => [...text.matchAll(DELEGATES)].map((match) => match[1]?.split('@')[0] ?? ''));
    const known = new Set(delegations(before));
    const isDelegated = delegations(after).some((step) => !known.has(step));
    const findings = old.flatMap((run) => {
      const isSame = ({ command, script }: TestRun): boolean =>
        command === run.command && script.name === run.script.name;
      const disabled = now.some((other) => isSame(other) && counts(other)) ? undefined : now.find(isSame);
      const isCovered = now.some(
        (other) => counts(other) && (other.family === run.family || [other.family, run.family].includes('any')),
      );
      if (disabled && !(isCovered && disabled.script.isOff && !/^\s*if:.*false/m.test(disabled.place.file.text))) {
        const how = disabled.script.isOff ? 'no longer starts' : 'may now fail without failing the build';
        return [
          {
            message: `${quote(run.command)} in ${quote(run.script.name)} ${how}.`,
            before: run.place,
            after: disabled.place,
          },
        ];
      }
      const isDefaultTarget = run.family === 'any' && after.some(({ text }) => /\bmake( all| ci)?$/m.test(text));
      return isCovered || isDelegated || isDefaultTarget
        ? []
        : [{ message: `CI no longer runs ${quote(run.command)}.`, before: run.place }];
    });
    return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  },
});

function ciFiles(project: ProjectFiles): Promise<Version[]> {
  const paths = project.paths.filter(
    (path) => roleOf(path) === 'ci' && (!path.startsWith('.github/') || /\.(ya?ml|sh)$/.test(path)),
  );
  return Promise.all(paths.map(async (path) => new Version(path, 'ci', (await project.read(path)) ?? '')));
}
