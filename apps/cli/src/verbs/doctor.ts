import type { Diagnosis } from '@pan/adapters';
import { defineVerb } from '../verb.ts';

type HostReport = { host: string; title: string } & Diagnosis;

const PARTS = { agents: 'agents', hooks: 'hooks', mcp: 'MCP server' } as const;

export const doctor = defineVerb({
  name: 'doctor',
  summary: "Say whether each host will load PAN's agents, hooks and MCP server, and what is left to do",
  flags: { host: { type: 'string', value: 'HOST', summary: 'Examine this host alone' } },
  readOnly: true,
  async run({ host: only }, { cwd }) {
    const { diagnose, hostNamed, hosts, projectAround } = await import('@pan/adapters');
    const where = { root: projectAround(cwd, hosts), env: process.env };
    const reports = (only === undefined ? hosts : [hostNamed(only)]).map(
      (host): HostReport => ({ host: host.name, title: host.title, ...diagnose(host, where) }),
    );
    // A team may commit PAN for hosts that this person does not have.
    const inUse = reports.filter(({ program, installation }) => program && installation);
    return { ok: inUse.length > 0 && inUse.every(({ loads }) => Object.values(loads).every(Boolean)), hosts: reports };
  },
  holds: ({ ok }) => ok,
  text: ({ hosts }) => hosts.map(describe).join('\n'),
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
