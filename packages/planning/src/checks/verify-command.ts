/** Why a shell command exits 0 whatever the work does, or undefined if it can fail. */
export function whyCannotFail(command: string): string | undefined {
  // Quoted text and substitutions hold operators that are not the command's own.
  const shell = command
    .replace(/\\\n/g, ' ')
    .replace(/'[^']*'|"(?:[^"\\]|\\.)*"|\$\([^()]*\)/gs, '_')
    .replace(/(^|\s)#.*/g, '')
    .replace(/(&&|\|)\s*\n/g, '$1 ')
    .trim();
  // Control flow is beyond a reading this simple, and a false alarm would stop honest work.
  if (/\b(exit [^0]|if |for |while |set -\w*e)/.test(shell)) return undefined;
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
