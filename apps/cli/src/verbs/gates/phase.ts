import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { stepDue, stepText } from '../steps/routing.ts';
import { FORCE_FLAGS, forcedText, reasonToForce } from './force.ts';
import { isOk, PHASE, REPORT_FLAGS, reasonsText, reportText } from './reporting.ts';

export const phaseStart = defineVerb({
  name: 'phase start',
  summary: 'Pin the base, plans and configuration that a phase will be judged by',
  args: PHASE,
  async run({ phase }, context) {
    const { openProject, startPhase } = await import('@pan/workflow');
    return startPhase(await openProject(context), phase, watchRuns(context));
  },
  holds: isOk,
  text(start, { color }) {
    const drift = start.drifted.length > 0 ? `\nChanged since it was planned: ${start.drifted.join(', ')}.` : '';
    const started = `Phase ${start.phase} will be judged against ${start.base?.slice(0, 7) ?? 'an empty repository'}.${drift}`;
    return reasonsText(start, start.ok ? started : `Phase ${start.phase} was not started.`, color);
  },
});

export const phaseGate = defineVerb({
  name: 'phase gate',
  summary: 'Decide whether a phase is done, and write nothing',
  args: PHASE,
  flags: REPORT_FLAGS,
  readOnly: true,
  async run({ phase, accept }, context) {
    const { gatePhase, openProject } = await import('@pan/workflow');
    const project = await openProject(context);
    const report = await gatePhase(project, phase, { accept, tellRouter: true, ...watchRuns(context) });
    return { ...report, next: await stepDue(project.planning, context) };
  },
  holds: isOk,
  async text({ next, ...report }, style) {
    const text = await reportText(report, style);
    return (style.input.format ?? 'text') === 'text' ? `${text}\n${stepText(next)}` : text;
  },
});

export const phaseComplete = defineVerb({
  name: 'phase complete',
  summary: 'Run the gate and, if it passes, tick the roadmap and requirements and advance the state',
  args: PHASE,
  flags: {
    accept: REPORT_FLAGS.accept,
    ...FORCE_FLAGS,
    commit: { type: 'boolean', summary: 'Commit the files that this changes, and no others' },
  },
  async run({ phase, accept, force, reason, commit }, context) {
    const forceBecause = reasonToForce(force, reason);
    const { completePhase, openProject } = await import('@pan/workflow');
    const project = await openProject(context);
    const report = await completePhase(project, phase, {
      accept,
      forceBecause,
      commit,
      tellRouter: true,
      ...watchRuns(context),
    });
    return { ...report, next: await stepDue(project.planning, context) };
  },
  holds: isOk,
  async text(result, { color, input }) {
    const report = await forcedText(result, color);
    if (!result.completed)
      return `${report}\nPhase ${result.phase} is not complete. Nothing was written.\n${stepText(result.next)}`;
    const how = result.overridden.length > 0 ? ' by force, which is on the record' : '';
    const left = input.commit ? '' : ` That is not committed yet: pan commit 'docs: complete phase ${result.phase}'`;
    return `${report}\nPhase ${result.phase} is complete${how}.${left}\n${stepText(result.next)}`;
  },
});

export const phaseApprove = defineVerb({
  name: 'phase approve',
  summary: 'Record that you checked what the verifier and the tests could not',
  args: PHASE,
  flags: { reason: { type: 'string', value: 'TEXT', summary: 'What you checked, for the record' } },
  personOnly: true,
  async run({ phase, reason }, context) {
    const { approvePhase, openProject } = await import('@pan/workflow');
    const project = await openProject(context);
    return {
      ok: true,
      ...(await approvePhase(project, phase, reason)),
      next: await stepDue(project.planning, context),
    };
  },
  text: ({ phase, approved, next }) =>
    [`You approved phase ${phase} as it stands.`, ...approved.map((item) => `- ${item}`), stepText(next)].join('\n'),
});
