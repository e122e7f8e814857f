import type { Plan } from '../plan/plan.ts';
import type { Task } from '../plan/tasks.ts';
import { error, type Problem, warning } from './problem.ts';
import { toothlessChecks } from './verify-command.ts';

const REQUIRED = ['phase', 'plan', 'type', 'wave', 'depends_on', 'files_modified', 'autonomous', 'must_haves'];
const TYPES = ['execute', 'tdd', 'refactor', 'tests', 'docs'];

/** Whether one plan has what a builder and the gate need. */
export function checkPlanStructure(plan: Plan): Problem[] {
  return [
    ...frontmatter(plan),
    ...truths(plan),
    ...tasks(plan),
    ...toothlessChecks(plan).map((problem): Problem => ({ ...problem, severity: 'error' })),
  ];
}

function* frontmatter({ file, keyLines, type, wave }: Plan): Generator<Problem> {
  for (const key of REQUIRED.filter((name) => !(name in keyLines))) {
    yield error('field_missing', {
      message: `The frontmatter has no \`${key}\`.`,
      fix: `Add \`${key}\`.`,
      file,
      line: 1,
    });
  }
  if (!TYPES.includes(type)) {
    yield error('field_invalid', {
      message: `"${type}" is not a type of plan.`,
      fix: `Use one of ${TYPES.join(', ')}.`,
      file,
      line: keyLines.type,
    });
  }
  if ('wave' in keyLines && wave === undefined) {
    yield error('field_invalid', {
      message: 'The wave is not a whole number.',
      fix: 'Write it as `wave: 1`.',
      file,
      line: keyLines.wave,
    });
  }
}

function* truths({ file, type, truths, keyLines }: Plan): Generator<Problem> {
  if (type === 'docs') return;
  if (truths.length === 0 && 'must_haves' in keyLines) {
    yield warning('truths_missing', {
      message: 'The plan states no truth.',
      fix: 'List under `must_haves.truths` what will hold once it is built.',
      file,
      line: keyLines.must_haves,
    });
  }
  for (const { text, line } of truths.filter(({ test }) => !test)) {
    yield warning('truth_untested', {
      message: `"${text}" names no test, so the gate will ask for a person's approval.`,
      fix: 'Give it `test: "file::test name"`.',
      file,
      line,
    });
  }
}

function* tasks({ file, tasks, autonomous, keyLines }: Plan): Generator<Problem> {
  if (tasks.length === 0)
    yield error('tasks_missing', {
      message: 'The plan has no <task>.',
      fix: 'Write each step as a <task> inside <tasks>.',
      file,
    });
  if (autonomous && tasks.some(isCheckpoint)) {
    yield error('checkpoint_in_autonomous_plan', {
      message: 'The plan has a checkpoint, which needs a person.',
      fix: 'Set `autonomous: false`.',
      file,
      line: keyLines.autonomous,
    });
  }
  for (const [index, task] of tasks.entries()) {
    if (isCheckpoint(task)) continue;
    const lacks = (tag: string): Omit<Problem, 'code' | 'severity'> => ({
      message: `Task ${index + 1} has no <${tag}>.`,
      fix: `Add <${tag}> to the task.`,
      file,
      line: task.line,
    });
    for (const tag of ['name', 'action'] as const) if (!task[tag]) yield error('task_incomplete', lacks(tag));
    for (const tag of ['verify', 'done'] as const) if (!task[tag]) yield warning('task_incomplete', lacks(tag));
    if (task.files.length === 0) yield warning('task_incomplete', lacks('files'));
    if (task.verify?.command && /^(|tbd|todo|n\/a|none|-|\?+)$/i.test(task.verify.failsWhen ?? '')) {
      yield warning('fails_when_missing', {
        ...lacks('fails_when'),
        fix: 'Say in <fails_when> what the command does when the work is wrong.',
        line: task.verify.line,
      });
    }
  }
}

export function isCheckpoint({ type }: Task): boolean {
  return type.startsWith('checkpoint');
}
