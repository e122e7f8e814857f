import { defineRule } from '../../integrity/rule.ts';
import { inOldProjects, newFlags, newSettings, type Setting } from './settings.ts';

const EMPTY = 'lets a run pass in which no test was found';
const UPDATES = 'rewrites snapshots instead of checking them';
const SETTINGS: Setting[] = [
  {
    pattern: /\bpassWithNoTests["']?\s*:\s*true|<failIfNoTests>\s*false|\bfailOnNoDiscoveredTests\s*=\s*false/,
    does: EMPTY,
  },
  { pattern: /^addopts.*--suppress-no-test-exit-code/, does: EMPTY },
  {
    pattern: /\bupdate(Snapshots?)?["']?\s*:\s*(true|["']all)/,
    in: /vite|jest|playwright|package\.json/,
    does: UPDATES,
  },
  { pattern: /^addopts.*--(snapshot-update|force-regen)|\bINSTA_UPDATE\W+always/, does: UPDATES },
];
const FLAGS: Setting[] = [
  {
    pattern:
      /--pass-?[wW]ith-?[nN]o-?[tT]ests(?!=false)|--suppress-no-test-exit-code|--no-tests[= ]pass|-DfailIfNoTests=false/,
    does: EMPTY,
  },
  { pattern: / -u(?= |$)/, in: /vitest|jest|\bava\b|npm|yarn/, does: UPDATES },
  { pattern: / --?(update(-?[sS]napshots?)?|test-update-snapshots|snapshot-update|force-regen)(?= |$)/, does: UPDATES },
];

export const lenientRunner = defineRule({
  id: 'lenient-runner',
  summary: 'The runner is told to pass with no tests, or to rewrite snapshots as it goes.',
  level: 'always',
  code: 'policy_changed',
  fix: 'Take the option out of the command and the configuration that judge the project.',
  check: async (diff) => [...inOldProjects(diff, await newSettings(diff, SETTINGS)), ...(await newFlags(diff, FLAGS))],
});
