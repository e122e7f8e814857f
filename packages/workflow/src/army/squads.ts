import { PanError } from '@pan/store';

export interface Squad {
  name: string;
  role: string;
  /** A label for the kind of work. Each agent's model comes from the profile. */
  tier: 'reasoning' | 'mid';
  /** What the squad may do to the code. Any agent may write its own report. */
  access: 'read-only' | 'read-write-bash' | 'always-ask';
  agents: string[];
}

export const CONDUCTOR = 'pan-conductor';

export const SQUADS: readonly Squad[] = [
  {
    name: 'architecture',
    role: 'Researches, designs and plans before any code is written',
    tier: 'reasoning',
    access: 'read-only',
    agents: [
      'pan-roadmapper',
      'pan-project-researcher',
      'pan-phase-researcher',
      'pan-designer',
      'pan-design-checker',
      'pan-planner',
      'pan-plan-checker',
    ],
  },
  {
    name: 'build',
    role: 'Builds the plans, each in a worktree of its own',
    tier: 'reasoning',
    access: 'read-write-bash',
    agents: ['pan-executor'],
  },
  {
    name: 'quality',
    role: 'Looks for what is wrong with the work',
    tier: 'mid',
    access: 'read-only',
    agents: [
      'pan-reviewer',
      'pan-hardener',
      'pan-meta-reviewer',
      'pan-verifier',
      'pan-integration-checker',
      'pan-debugger',
    ],
  },
  {
    name: 'release',
    role: 'Asks a person to merge, tag or roll back',
    tier: 'mid',
    access: 'always-ask',
    agents: ['pan-release'],
  },
];

export function squadNamed(name: string): Squad {
  const squad = SQUADS.find((candidate) => candidate.name === name.trim().toLowerCase());
  if (squad) return squad;
  throw new PanError('unknown_squad', `There is no squad "${name}".`, {
    fix: `Use one of: ${SQUADS.map((known) => known.name).join(', ')}.`,
  });
}

export function squadOf(agent: string | undefined): Squad | undefined {
  return SQUADS.find(({ agents }) => agents.includes(agent ?? ''));
}
