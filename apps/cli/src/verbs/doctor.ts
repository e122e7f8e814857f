import type { HostReport } from '@pan/adapters';
import { defineVerb } from '../verb.ts';

const PARTS = { agents: 'agents', hooks: 'hooks', mcp: 'MCP server' } as const;

export const doctor = defineVerb({
  name: 'doctor',
  summary: "Say whether each host will load PAN's agents, hooks and MCP server, and what is left to do",
  flags: { host: { type: 'string', value: 'HOST', summary: 'Examine this host alone' } },
  readOnly: true,
  async run({ host: only }, { cwd }) {
    const [{ diagnoseProject }, { outdatedGit }] = await Promise.all([import('@pan/adapters'), import('@pan/repo')]);
    const { ok, hosts } = diagnoseProject({ cwd, env: process.env, only });
    const git = (await outdatedGit(cwd).catch(({ message }: Error) => message)) ?? null;
    return { ok: ok && git === null, git_problem: git, hosts };
  },
  holds: ({ ok }) => ok,
  text: ({ git_problem, hosts }) => [...(git_problem ? [git_problem] : []), ...hosts.map(describe)].join('\n'),
});

function describe({ host, title, program, installation, loads, obstacles }: HostReport): string {
  if (!installation) {
    return program ? `${title}: PAN is not installed. Run \`pan-install --${host}\`.` : `${title}: not on the PATH.`;
  }
  const missing = Object.entries(PARTS).flatMap(([part, name]) => (loads[part as keyof typeof PARTS] ? [] : name));
  const verdict =
    missing.length === 0 ? 'ready' : `will not load PAN's ${new Intl.ListFormat('en-GB').format(missing)}`;
  const steps = obstacles.map(({ problem, fix }) => `  ${problem} ${fix}`);
  return [`${title}: ${verdict} (${installation.folder}).`, ...steps].join('\n');
}
