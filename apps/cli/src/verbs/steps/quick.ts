import { watchRuns } from '../../progress.ts';
import { defineVerb, type Verb } from '../../verb.ts';
import { isOk, REPORT_FLAGS, reportText } from '../gates/reporting.ts';
import { checked, checkedText } from '../planning/output.ts';

const TASK = { number: { summary: "The quick task's number" } } as const;

const start = defineVerb({
  name: 'quick start',
  summary: 'Begin a task outside the roadmap, and pin the code that it will be judged against',
  args: { description: { summary: 'What is to be done' } },
  async run({ description }, context) {
    const { beginProject, startQuickTask } = await import('@pan/workflow');
    return startQuickTask(await beginProject(context), description);
  },
  text: ({ number, directory }) => `Quick task ${number} is in ${directory}.`,
});

const check = defineVerb({
  name: 'quick check',
  summary: "Check a quick task's plan and, before the code changes, pin what it declares",
  args: TASK,
  async run({ number }, context) {
    const { checkQuickPlan, openProject } = await import('@pan/workflow');
    return checked(await checkQuickPlan(await openProject(context), number));
  },
  holds: isOk,
  text: checkedText,
});

const complete = defineVerb({
  name: 'quick complete',
  summary: 'Run the gate on a quick task and, if it passes, list the task in the state file',
  args: TASK,
  flags: REPORT_FLAGS,
  async run({ number, accept }, context) {
    const { completeQuickTask, openProject } = await import('@pan/workflow');
    return completeQuickTask(await openProject(context), number, { accept, ...watchRuns(context) });
  },
  holds: isOk,
  text: reportText,
});

export const quickVerbs: Verb[] = [start, check, complete];
