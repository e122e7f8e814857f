import { earsFault, vagueWord } from '../requirements/ears.ts';
import type { Requirement, Requirements } from '../requirements/requirements.ts';
import type { Roadmap } from '../roadmap/types.ts';
import { error, type Problem, warning } from './problem.ts';

const SHAPE = 'WHEN <trigger> THE SYSTEM SHALL <response>';

/** Every active requirement needs a criterion that a test can decide, and a phase that delivers it. */
export function lintRequirements(requirements: Requirements, roadmap?: Roadmap): Problem[] {
  const { file, items } = requirements;
  if (items.length === 0) {
    return [
      error('requirements_missing', {
        message: 'The file defines no requirement.',
        fix: 'Write each as `- [ ] **CART-01**: text`.',
        file,
      }),
    ];
  }
  const first = new Map(items.toReversed().map((item) => [item.id, item]));
  return [
    ...items
      .filter((item) => first.get(item.id) !== item)
      .map(({ id, line }) =>
        error('requirement_duplicate', {
          message: `${id} is also defined on line ${first.get(id)?.line}.`,
          fix: 'Give each requirement its own id.',
          file,
          line,
        }),
      ),
    ...items.filter(({ deferred }) => !deferred).flatMap((item) => [...criteria(item, file)]),
    ...(roadmap ? assignments(requirements, roadmap) : []),
  ];
}

function* criteria({ id, text, line, criteria }: Requirement, file: string): Generator<Problem> {
  if (criteria.length === 0 && earsFault(text) !== undefined) {
    yield error('criterion_missing', {
      message: `${id} has no acceptance criterion.`,
      fix: `Nest one under it: "- ${SHAPE}".`,
      file,
      line,
    });
  }
  // Beside a sound criterion, an item that does not try to be one is a note.
  const hasSound = criteria.some((criterion) => earsFault(criterion.text) === undefined);
  for (const criterion of criteria) {
    const [fault, vague] = [earsFault(criterion.text), vagueWord(criterion.text)];
    const at = { file, line: criterion.line };
    if (fault && (!hasSound || /^(when|while|where|if)\b|\b(shall|should|must)\b/i.test(criterion.text))) {
      yield error('criterion_malformed', {
        message: `A criterion of ${id} is not in EARS form: ${fault}.`,
        fix: `Write it as "${SHAPE}".`,
        ...at,
      });
    } else if (vague) {
      yield warning('criterion_vague', {
        message: `No test can decide "${vague}" in this criterion of ${id}.`,
        fix: 'Say what can be observed, or give a number.',
        ...at,
      });
    }
  }
}

function assignments({ file, items, traceability }: Requirements, roadmap: Roadmap): Problem[] {
  const defined = new Set(items.map(({ id }) => id));
  const assigned = new Set([
    ...roadmap.phases.flatMap((phase) => phase.requirements.flatMap((id) => [id, parentOf(id)])),
    ...traceability.filter(({ phases }) => phases.length > 0).flatMap(({ ids }) => ids),
  ]);
  return [
    ...roadmap.phases
      .filter(({ standing }) => standing === 'open')
      .flatMap(({ number, line, requirements }) =>
        requirements
          .filter((id) => !defined.has(id) && !defined.has(parentOf(id)))
          .map((id) =>
            error('requirement_unknown', {
              message: `Phase ${number} lists ${id}, which ${file} does not define.`,
              fix: 'Define it, or correct the id.',
              file: roadmap.file,
              line,
            }),
          ),
      ),
    ...items
      .filter(({ id, deferred, ticked }) => !deferred && !ticked && !assigned.has(id))
      .map(({ id, line }) =>
        warning('requirement_unassigned', {
          message: `No phase delivers ${id}.`,
          fix: "List it under a phase's Requirements, or defer it.",
          file,
          line,
        }),
      ),
  ];
}

/** A phase may list one part of a requirement, as `CART-01.2`. */
function parentOf(id: string): string {
  return id.replace(/\.\d+$/, '');
}
