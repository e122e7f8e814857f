import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { listed, paragraphs } from '../text.ts';

const TRIAL = { trial: { summary: "The trial's name, or the path of its worktree" } } as const;

const prepare = defineVerb({
  name: 'whatif prepare',
  summary: 'Make a worktree and a branch in which to try a phase another way',
  args: { ...PHASE, scenario: { summary: 'What to try', arity: 'rest' } },
  async run({ phase, scenario }, context) {
    const { openProject, prepareTrial } = await import('@pan/workflow/foresight');
    return prepareTrial(await openProject(context), phase, scenario.join(' '));
  },
  text: ({ name, worktree, branch, report, left_behind }) =>
    paragraphs(
      `Trial: ${name}\nWorktree: ${worktree}\nBranch: ${branch}\nReport to write: ${report}`,
      listed('Not committed, so not in the worktree', left_behind),
    ),
});

const report = defineVerb({
  name: 'whatif report',
  summary: "Compare the files that a trial changed with the phase's plans, and check that it has a report",
  args: TRIAL,
  readOnly: true,
  async run({ trial }, context) {
    const { compareTrial, openProject, openTrial } = await import('@pan/workflow/foresight');
    const project = await openProject(context);
    return compareTrial(project, await openTrial(project, trial, context.cwd));
  },
  holds: ({ ok }) => ok,
  text: (result) =>
    paragraphs(
      `Worktree: ${result.worktree}`,
      listed('Changed either way', result.in_both),
      listed('Only in the trial', result.only_in_trial),
      listed('Only in the plans', result.only_in_plans),
      result.ok ? `The report is ${result.report}.` : `The report has yet to be written, to ${result.report}.`,
    ),
});

const cleanup = defineVerb({
  name: 'whatif cleanup',
  summary: "Remove a trial's worktree and keep its work on its branch. Any other path is refused",
  args: TRIAL,
  async run({ trial }, context) {
    const { cleanUpTrial, openProject, openTrial } = await import('@pan/workflow/foresight');
    const project = await openProject(context);
    return cleanUpTrial(project, await openTrial(project, trial, context.cwd));
  },
  text: ({ removed, kept_branch, kept_files }) =>
    [
      `Removed ${removed}.`,
      kept_branch ? `Its work is on the branch ${kept_branch}.` : 'Its branch held nothing new, and is gone too.',
      ...(kept_files ? [`The files that git does not track are in ${kept_files}.`] : []),
    ].join('\n'),
});

export const whatIfVerbs: Verb[] = [prepare, report, cleanup];
