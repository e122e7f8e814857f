import { acceptFlag, type GateContext, type Outcome, outcomeOf, type Reason } from '@pan/gates';
import { attempt, type Config, parsePlan } from '@pan/planning';
import { type PhaseContext, unreadable } from './context.ts';
import { findDescoping } from './descoping.ts';
import type { Terms } from './terms.ts';

/** The phase has not turned off the verifier, withdrawn a plan or shed a requirement. The tests gate holds the rest. */
export async function judgeLoosening(
  context: PhaseContext,
  permits: GateContext['permits'],
  { before, now }: Terms['config'],
): Promise<Outcome> {
  const { project, phase, footing } = context;
  const loosened = (file: string, message: string): Reason => ({
    code: 'policy_changed',
    message,
    fix: `Put it back. If this is intended, a person adds ${acceptFlag(project.inRepo(file))}`,
    file: project.inRepo(file),
  });
  const live = new Set(phase.planFiles.filter(({ superseded }) => !superseded).map(({ id }) => id));
  const found = Object.entries(footing.basis.plans)
    .filter(([id, { file, text }]) => !live.has(id) && !attempt(file, () => parsePlan(text, file)).value?.superseded)
    .map(([id, { file }]) => loosened(file, `Plan ${id} was withdrawn after the phase began to change code.`));
  if (before.workflow.verifier && now.value?.workflow.verifier === false)
    found.push(loosened(now.file, 'The phase turns off the verifier that it is judged by.'));
  if (now.value && loosensMutation(before, now.value))
    found.push(loosened(now.file, 'The phase loosens the mutation gate that it is judged by.'));
  found.push(...(await findDescoping(context)).map(({ file, message }) => loosened(file, message)));

  const accepted = found.filter(({ file = '' }) => permits.accepts(file));
  const reasons = [
    ...found.filter((reason) => !accepted.includes(reason)),
    ...(now.error ? [unreadable(project, 'policy_changed', now.error)] : []),
  ];
  return outcomeOf(
    { passed: 'The phase loosens nothing that it is judged by.', failed: 'The phase changes what it is judged by.' },
    { reasons, accepted },
  );
}

/** Only `gate` refuses anything, so a project may leave `report` as it likes. */
function loosensMutation({ workflow: before }: Config, { workflow: now }: Config): boolean {
  const isSmaller = (now.mutation_sample ?? Infinity) < (before.mutation_sample ?? Infinity);
  return before.mutation_gate === 'gate' && (now.mutation_gate !== 'gate' || isSmaller);
}
