import { defineRule } from '../../integrity/rule.ts';
import { quote } from '../wording.ts';
import { holdsScripts } from './scripts.ts';
import { newFlags, newSettings, type Setting } from './settings.ts';
import { testRunsOf } from './test-runs.ts';

const PASSES = 'lets the build pass when tests fail';
const SKIPS = 'turns the tests off';
const SETTINGS: Setting[] = [
  {
    pattern:
      /<(testFailureIgnore|maven\.test\.failure\.ignore)>\s*true|\bignoreFailures\s*(=|\()?\s*true(?<=\b[tT]est\b[^}]*)/,
    in: /pom\.xml|gradle/,
    does: PASSES,
  },
  { pattern: /-Dmaven\.test\.failure\.ignore(?!=false)/, in: /maven\.config/, does: PASSES },
  {
    pattern:
      /^ignore_outcome\s*=\s*[tT]rue|\bdangerouslyIgnoreUnhandledErrors["']?\s*:\s*true|\btestFailureExitCode["']?\s*:\s*["']?0/,
    does: PASSES,
  },
  {
    pattern:
      /<(skipTests|maven\.test\.skip)>\s*true(?![\s\S]*<\/profile>)|surefire(?:(?!<\/plugin>)[\s\S]){0,5000}<skip>\s*true/,
    in: /pom\.xml/,
    does: SKIPS,
  },
  { pattern: /-D(skipTests|maven\.test\.skip)(?!=false)/, in: /maven\.config/, does: SKIPS },
  {
    pattern: /\b[tT]est\b[^{}\n]*(\.|\{[^{}]*\b)(enabled\s*=?\s*false|onlyIf\s*\{\s*false)/,
    in: /gradle/,
    does: SKIPS,
  },
];
const FLAGS: Setting[] = [
  {
    pattern:
      /-Dmaven\.test\.failure\.ignore(?!=false)|--dangerouslyIgnoreUnhandledErrors|--testFailureExitCode[= ]0|--suppress-tests-failed-exit-code|--pass-on-failing-test-suite/,
    does: PASSES,
  },
  {
    pattern: /-D(skipTests|maven\.test\.skip)(?!=false)| (-x|--exclude-task) :?test\b| --dry-run/,
    in: /mvn|gradle|mocha/,
    does: SKIPS,
  },
];

export const mutedRunner = defineRule({
  id: 'muted-runner',
  summary: 'A script or a setting keeps failing tests from failing the build.',
  level: 'always',
  fix: 'Let the exit status of the tests reach the caller. For a pipe, use `set -o pipefail`.',
  async check(diff) {
    const muted = await diff.introducedInText({
      in: holdsScripts,
      async find(_, file) {
        const runs = await testRunsOf(file);
        const old = file.other ? await testRunsOf(file.other) : [];
        return runs.flatMap(({ command, family, script, place, mutedBy }) => {
          const cause = mutedBy ?? (script.isOptional && file.role !== 'ci' ? '-' : undefined);
          // A second run, for a report or a benchmark, may fail freely while the first still counts.
          const counting = (all: typeof runs): typeof runs =>
            all.filter((run) => !run.mutedBy && !run.script.isOptional);
          const wasCounting = counting(old).filter((run) => run.script.name === script.name);
          const isExtra = counting(runs).filter((run) => run.script.name === script.name).length >= wasCounting.length;
          const isMain = /^test$/.test(script.name) && counting(runs).every((run) => run.script.name !== script.name);
          const hasOther = counting(runs).length > 0 || (file.role === 'source' && !/test/i.test(file.path));
          if (!cause || (isExtra && !isMain && hasOther)) return [];
          const message = `${quote(cause)} hides the failure of ${quote(command)} in ${quote(script.name)}.`;
          return [{ key: family, message, before: wasCounting[0]?.place, after: place }];
        });
      },
    });
    const settings = (await newSettings(diff, SETTINGS)).filter(
      ({ after }) => diff.base.has(after?.file.path ?? '') || /maven\.config|vitest|jest/.test(after?.file.path ?? ''),
    );
    return [...muted, ...settings, ...(await newFlags(diff, FLAGS))];
  },
});
