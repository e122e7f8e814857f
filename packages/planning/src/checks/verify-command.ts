import type { Plan } from '../plan/plan.ts';
import { type Problem, warning } from './problem.ts';

export function toothlessChecks({ id, file, tasks }: Plan): Problem[] {
  return tasks.flatMap(({ verify }, index) => {
    const why = verify?.command && whyCannotFail(verify.command);
    if (!why) return [];
    // The gate runs the tests itself, so this weakens the builder's feedback and not the verdict.
    return [
      warning('verify_cannot_fail', {
        message: `The verify command of task ${index + 1} in plan ${id} cannot fail: ${why}.`,
        fix: 'End the command with the check itself, so that its exit code counts.',
        file,
        line: verify.line,
      }),
    ];
  });
}

/** Why a shell command exits 0 whatever the work does, or undefined if it can fail. */
function whyCannotFail(command: string): string | undefined {
  // Quoted text and substitutions hold operators that are not the command's own.
  const shell = command
    .replace(/\\\n/g, ' ')
    .replace(/'[^']*'|"(?:[^"\\]|\\.)*"|\$\([^()]*\)/gs, '_')
    .replace(/(^|\s)#.*/g, '')
    .replace(/(&&|\|)\s*\n/g, '$1 ')
    .trim();
  // Such a script can stop before its last command.
  if (/\b(exit [^0]|set -\w*e)/.test(shell)) return undefined;
  const last = shell.split(/[;\n]/).findLast((statement) => statement.trim()) ?? '';
  const fallback = /\|\|\s*[({]?\s*(true|:|echo|printf|exit 0)(?=[\s)]|$)[^|&]*$/.exec(last)?.[1];
  if (fallback) return `it ends in \`|| ${fallback}\``;
  const steps = last.split('&&').filter((part) => !/^\s*cd\s/.test(part));
  const reasons = steps.map((part) => alwaysPasses(part.trim(), /pipefail/.test(shell)));
  return reasons.every(Boolean) ? reasons[0] : undefined;
}

function alwaysPasses(pipeline: string, pipefail: boolean): string | undefined {
  const filter = /(?<!\|)\|&?\s*(tail|head|tee|cat|wc|sort)\b[^|]*$/.exec(pipeline)?.[1];
  if (filter) return pipefail ? undefined : `the exit code is that of \`${filter}\``;
  const trivial = /^(true|:|echo|printf|exit 0)(?=\s|$)[^|]*$/.exec(pipeline)?.[1];
  return trivial && `the exit code is that of \`${trivial}\``;
}
