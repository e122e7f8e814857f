import { resolve } from 'node:path';
import { defineVerb } from '../verb.ts';

const PHASE_FLAG = { type: 'string', value: 'N', summary: "The phase's number", required: true } as const;

export const next = defineVerb({
  name: 'next',
  summary: 'Name the next step',
  readOnly: true,
  async run(_, context) {
    const { nextStep, openPlanning, readStanding } = await import('@pan/workflow');
    return nextStep(await readStanding(openPlanning(context)));
  },
  text: ({ reason, command }) => `${reason}\nNext: ${command}`,
});

export const brief = defineVerb({
  name: 'brief',
  summary: 'Print all the context that an agent needs for its step',
  args: { agent: { summary: 'pan-planner, pan-executor or pan-verifier' } },
  flags: { phase: PHASE_FLAG, plan: { type: 'string', value: 'M', summary: 'One plan of the phase' } },
  readOnly: true,
  async run({ agent, phase, plan }, context) {
    const workflow = await import('@pan/workflow');
    return workflow.brief(workflow.openPlanning(context), agent, phase, plan);
  },
  text: ({ text }) => text,
});

export const findingsRecord = defineVerb({
  name: 'findings record',
  summary: "Bind a phase's verification to the tree that it describes",
  args: { report: { summary: "The verification's file" } },
  flags: { phase: PHASE_FLAG },
  async run({ report, phase }, context) {
    const { openProject, recordVerification } = await import('@pan/workflow');
    const project = await openProject(context);
    return recordVerification(
      project,
      phase,
      [context.cwd, project.planning.root].map((folder) => resolve(folder, report)),
    );
  },
  holds: ({ ok }) => ok,
  text: ({ report, verdict }) => `Recorded ${report} as ${verdict}.`,
});
