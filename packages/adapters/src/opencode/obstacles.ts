import type { Obstacle, Site } from '../host.ts';

const SWITCHED_ON = /^(1|true)$/i;

/** The host asks for no trust, so only its environment stands in the way. */
export function obstacles({ scope, env }: Site): Obstacle[] {
  const switches: Record<string, Obstacle['blocks']> = {
    OPENCODE_PURE: ['hooks'],
    ...(scope === 'local' && { OPENCODE_DISABLE_PROJECT_CONFIG: ['agents', 'hooks', 'mcp'] }),
  };
  return Object.entries(switches)
    .filter(([variable]) => SWITCHED_ON.test(env[variable] ?? ''))
    .map(([variable, blocks]) => ({ blocks, problem: `${variable} is set.`, fix: 'Unset it.' }));
}
