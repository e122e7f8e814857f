import { type Phase, type Planning, padPhaseId, requirementsOfPhase } from '@pan/planning';
import { PanError } from '@pan/store';
import { newPhaseFile } from './file-names.ts';

export interface Brief {
  agent: string;
  phase: string;
  /** The files that the agent writes. */
  write: string[];
  /** Markdown. */
  text: string;
}

type Plans = Phase['plans'];
type Assignment = (
  planning: Planning,
  phase: Phase,
  plans: Plans,
) => { task: string; write: string[]; read: (string | undefined)[] };

const ASSIGNMENTS: Record<string, Assignment> = {
  'pan-planner': (planning, phase, plans) => ({
    task:
      plans.length > 0
        ? 'Revise the plans below in place. A further plan goes to'
        : 'Number the plans from 01. The first goes to',
    write: [newPhaseFile(planning, phase, nextPlanId(phase), 'plan')],
    read: [
      planning.file('project'),
      phase.notes.context,
      phase.notes.design,
      phase.notes.research,
      ...plans.map(({ plan }) => plan.file),
      phase.verificationFile,
    ],
  }),
  'pan-executor': (planning, phase, plans) => ({
    task: 'The summary of each plan below goes to',
    write: plans.map(({ id, summary }) => summary?.file ?? newPhaseFile(planning, phase, id, 'summary')),
    read: [
      phase.notes.context,
      ...plans.flatMap(({ plan, summary }) => [plan.file, summary?.file]),
      phase.verificationFile,
    ],
  }),
  'pan-verifier': (planning, phase, plans) => ({
    task: 'The report goes to',
    write: [phase.verificationFile ?? newPhaseFile(planning, phase, padPhaseId(phase.id), 'verification')],
    read: [
      phase.notes.context,
      ...plans.flatMap(({ plan, summary }) => [plan.file, summary?.file]),
      phase.verificationFile,
    ],
  }),
};

/** All the context that an agent needs for its step, and no more. */
export function brief(planning: Planning, agent: string, name: string, planName?: string): Brief {
  const known = Object.keys(ASSIGNMENTS);
  const assignment = known.includes(agent) ? ASSIGNMENTS[agent] : undefined;
  if (!assignment)
    throw new PanError('unknown_agent', `There is no brief for "${agent}".`, {
      fix: `Use one of: ${known.join(', ')}.`,
    });
  const phase = planning.phase(name);
  const { task, write, read } = assignment(planning, phase, plansNamed(phase, planName));
  const sections = [
    `# Brief for ${agent}: phase ${phase.number}, ${phase.name}`,
    `Paths are relative to the project's root, ${planning.root}. ${task}:\n${write.map((file) => `- ${file}`).join('\n')}`,
    quoted('The roadmap', phase.entry?.section),
    quoted('Requirements', requirementLines(planning, phase)),
    ...read.map((file) => file && quoted(file, planning.disk.read(file))),
  ];
  return { agent, phase: phase.number, write, text: sections.filter(Boolean).join('\n\n') };
}

function plansNamed(phase: Phase, name: string | undefined): Plans {
  const live = phase.plans.filter(({ plan }) => !plan.value?.superseded);
  const plans = live.filter(
    ({ id }) => name === undefined || id === name || id.endsWith(`-${name.replace(/^.*-/, '').padStart(2, '0')}`),
  );
  if (name === undefined || plans.length > 0) return plans;
  throw new PanError('unknown_plan', `Phase ${phase.number} has no plan ${name}.`, {
    fix: `Its plans are: ${live.map(({ id }) => id).join(', ') || 'none'}.`,
  });
}

function nextPlanId({ id, plans }: Phase): string {
  const last = Math.max(0, ...plans.map((plan) => Number(/-(\d+)/.exec(plan.id)?.[1] ?? 1)));
  return `${padPhaseId(id)}-${String(last + 1).padStart(2, '0')}`;
}

function requirementLines(planning: Planning, phase: Phase): string {
  const items = planning.requirements()?.items ?? [];
  const lines = requirementsOfPhase(planning, phase).flatMap((id) => {
    const item = items.find((candidate) => candidate.id === id);
    return [
      `- ${id}: ${item?.text ?? '(not in the requirements file)'}`,
      ...(item?.criteria.map(({ text }) => `  - ${text}`) ?? []),
    ];
  });
  return lines.join('\n');
}

/** Fenced, so that nothing in a file can pass for a section of the brief. */
function quoted(title: string, text: string | undefined): string | undefined {
  if (!text) return undefined;
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`{3,}/g) ?? []).map(({ length }) => length)) + 1);
  return `## ${title}\n\n${fence}markdown\n${text.trim()}\n${fence}`;
}
