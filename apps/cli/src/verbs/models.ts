import type { Planning } from '@pan/planning';
import { HOSTS, type HostName, modelRequest } from '../model-request.ts';
import { defineVerb } from '../verb.ts';

export const resolveModel = defineVerb({
  name: 'resolve-model',
  summary: 'Name the tier, the model and the reasoning effort for an agent',
  args: { agent: { summary: 'Such as pan-executor' } },
  flags: {
    metadata: { type: 'string', value: 'JSON', summary: 'What is known of the task, such as {"attempt":2}' },
    phase: { type: 'string', value: 'N', summary: 'The phase, whose roadmap entry may pin a tier' },
    host: { type: 'string', choices: Object.keys(HOSTS) as HostName[], summary: 'The host that will run the agent' },
  },
  readOnly: true,
  async run({ agent, metadata, phase, host }, { cwd, planningDir }) {
    const profiles = await import('@pan/profiles');
    const { Planning } = await import('@pan/planning');
    const task = metadata === undefined ? {} : profiles.parseTask(metadata);
    const planning = Planning.find(cwd, { planningDir, cache: true });
    return profiles.resolveModel(agent, { ...modelRequest(planning, phase ?? task.phase, host), task });
  },
  text: ({ model, tier, effort, profile, unknown_agent, warnings = [] }, { input }) =>
    [
      `${model} (${tier} tier, ${effort} effort, ${profile} profile)`,
      ...(unknown_agent ? [`${input.agent} is not one of PAN's agents.`] : []),
      ...warnings,
    ].join('\n'),
});

const PLANNING = { planner: 'pan-planner', checker: 'pan-plan-checker' };
const BUILDING = { executor: 'pan-executor', verifier: 'pan-verifier' };
const RESEARCH = 'pan-project-researcher';
const ROADMAPPING = { researcher: RESEARCH, synthesizer: RESEARCH, roadmapper: 'pan-roadmapper' };

const ROLES_BY_STEP = new Map<string, Record<string, string>>([
  ['plan-phase', { researcher: 'pan-phase-researcher', ...PLANNING }],
  ['execute-phase', { ...BUILDING, reviewer: 'pan-reviewer' }],
  ['exec-phase', { ...BUILDING, reviewer: 'pan-reviewer' }],
  ['verify-work', PLANNING],
  ['verify-phase', { ...PLANNING, verifier: BUILDING.verifier }],
  ['progress', { executor: BUILDING.executor, planner: PLANNING.planner }],
  ['new-project', ROADMAPPING],
  ['new-milestone', ROADMAPPING],
  ['map-codebase', { mapper: 'pan-document_code' }],
  ['quick', { ...PLANNING, ...BUILDING }],
]);

/** `planner_model` and its like, for the agents that a step starts. */
export async function modelsOfStep(step: string, planning?: Planning, phase?: string): Promise<Record<string, string>> {
  const roles = ROLES_BY_STEP.get(step);
  if (!roles) return {};
  const profiles = await import('@pan/profiles');
  const request = modelRequest(planning, phase);
  return Object.fromEntries(
    Object.entries(roles).map(([role, agent]) => [`${role}_model`, profiles.resolveModel(agent, request).model]),
  );
}
