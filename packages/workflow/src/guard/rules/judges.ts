import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { pathWithin } from '@pan/store';
import { isIgnored, type Rule } from '../rule.ts';
import { only } from '../target.ts';

const VERIFICATION = /(?:^|[-_])verification(?:-\d+)?\.md$/i;

/** Each judge, and the name of its report in the planning folder. */
const REPORTS = new Map([
  ['pan-verifier', VERIFICATION],
  ['pan-plan-checker', /plan-check[\w-]*\.md$/i],
  ['pan-design-checker', /design-check[\w-]*\.md$/i],
  ['pan-integration-checker', /(?:integration[\w-]*|milestone-audit)\.md$/i],
  ['pan-reviewer', /(?<!meta-)review(?:er)?(?:-\d+)?\.md$/i],
  ['pan-hardener', /harden\w*\.md$/i],
  ['pan-meta-reviewer', /(?:meta(?:-review\w*)?|deep-review)\.md$/i],
]);

/** A judge may also write outside the project, and whatever git ignores, such as build output. */
export const judgesOnlyReport: Rule = (target, scene) => {
  const { agent = '', root, dir } = scene;
  const name = basename(target.path);
  const isPlanning = pathWithin(dir, target.path) !== undefined;
  if (agent === 'pan-executor' && isPlanning && VERIFICATION.test(name) && !only('restore', target))
    return "The verification is the verifier's to write. Mend the gaps that it lists, and say so in your summary.";

  const report = REPORTS.get(agent);
  const file = pathWithin(root, target.path);
  if (!report || (only('remove', target) && !existsSync(target.path))) return undefined;
  if (isPlanning ? report.test(name) : file === undefined || isIgnored(scene, target.path)) return undefined;
  return (
    `${agent} judges, and writes nothing but its own report, so it may not change ${file || name}. ` +
    'Describe the fault in your report, for an executor to mend. Keep scratch files outside the project.'
  );
};
