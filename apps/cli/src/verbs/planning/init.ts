import { PanError } from '@pan/store';
import { defineVerb } from '../../verb.ts';
import { modelsOfStep } from '../models.ts';
import { toShow } from './open.ts';

const OF_PHASE = ['plan-phase', 'execute-phase', 'exec-phase', 'verify-work', 'verify-phase', 'phase-op'];
const OF_MILESTONE = ['progress', 'resume', 'new-milestone', 'milestone-op'];
const OF_CODEBASE = ['new-project', 'map-codebase'];
const STEPS = [...OF_PHASE, ...OF_MILESTONE, ...OF_CODEBASE, 'quick', 'todos'].join(', ');

export const init = defineVerb({
  name: 'init',
  summary: 'Show the paths, settings and counts that a step starts from',
  args: {
    step: { summary: STEPS },
    subject: { summary: "The phase's number, the quick task or the to-dos' area", arity: 'rest' },
  },
  readOnly: true,
  async run({ step, subject }, context) {
    if (OF_CODEBASE.includes(step)) {
      const { Planning, codebaseFacts } = await import('@pan/planning');
      const found = Planning.find(context.cwd, { planningDir: context.planningDir, cache: true });
      return { ...codebaseFacts(context.cwd, found), ...(await modelsOfStep(step, found)) };
    }
    const { planning, listTodos, phaseFacts, progressFacts, projectFacts, quickFacts } = await toShow(context);
    if (OF_MILESTONE.includes(step)) {
      const facts = await planning.remember('progress', () => progressFacts(planning));
      return { ...facts, ...(await modelsOfStep(step, planning)) };
    }
    if (step === 'quick')
      return { ...quickFacts(planning, subject.join(' ')), ...(await modelsOfStep(step, planning)) };
    if (step === 'todos') {
      const todos = listTodos(planning, subject[0]);
      return { ...projectFacts(planning), todos, todo_count: todos.length };
    }
    if (!OF_PHASE.includes(step))
      throw new PanError('usage', `"${step}" is not a step.`, { fix: `Use one of: ${STEPS}.` });
    const phase = subject.join('');
    if (subject.length === 1) return { ...phaseFacts(planning, phase), ...(await modelsOfStep(step, planning, phase)) };
    throw new PanError('usage', `\`pan init ${step}\` needs one phase.`, { fix: `Usage: pan init ${step} <phase>.` });
  },
});
