import type { ToolCall } from '../effects.ts';

const RELEASE = 'pan-release';
const REWRITES = ['merge', 'revert', 'reset', 'rebase', 'commit', 'cherry-pick', 'update-ref'];
const LISTS_TAGS = /^(?:-l|-n\d*|--(?:list|sort|contains|points-at|merged)\b.*)$/;

/** The agents whose work ends where a person confirms it. */
export function endsAtConfirmation(agent: string | undefined): boolean {
  return agent === RELEASE || agent === 'pan-conductor';
}

/** Why this agent may not make the call. */
export function publishing(call: ToolCall, agent: string | undefined): string | undefined {
  const rewrites = agent === RELEASE && call.program === 'git' && REWRITES.includes(call.subcommand);
  if (!endsAtConfirmation(agent) || !(rewrites || publishes(call))) return undefined;
  return (
    `${agent} may not merge, tag, revert or push by itself. Ask a person with \`pan merge request\`, ` +
    '`pan release tag <name>` or `pan release rollback <commit>`, and report the code that it prints.'
  );
}

function publishes({ program, subcommand, args }: ToolCall): boolean {
  if (program === 'gh') return subcommand === 'pr' && args[0] === 'merge';
  return (
    subcommand === 'push' || (subcommand === 'tag' && args.length > 0 && !args.some((arg) => LISTS_TAGS.test(arg)))
  );
}
