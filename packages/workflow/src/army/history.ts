import { CONDUCTOR } from './squads.ts';

const GIT = String.raw`(?:^|[;&|(\n])[ \t]*git(?:\s+-[Cc]\s+\S+|\s+--\S+)*\s+`;
const PUBLISHES = new RegExp(
  String.raw`${GIT}(?:push\b|tag\s+(?!-l|--list|--sort|--contains|--points-at|--merged|-n)[\w"'-])|\bgh\s+pr\s+merge\b`,
);
const REWRITES = new RegExp(String.raw`${GIT}(?:merge|revert|reset|rebase|commit|cherry-pick|update-ref)(?![\w-])`);

/** Why this agent may not run the command. Early feedback only: a script could do the same unseen. */
export function guardHistory(agent: string, command: string): string | undefined {
  const isRelease = agent === 'pan-release';
  if (!isRelease && agent !== CONDUCTOR) return undefined;
  if (!PUBLISHES.test(command) && !(isRelease && REWRITES.test(command))) return undefined;
  return (
    `${agent} may not merge, tag, revert or push by itself. Ask a person with \`pan merge request\`, ` +
    '`pan release tag <name>` or `pan release rollback <commit>`, and report the code that it prints.'
  );
}
