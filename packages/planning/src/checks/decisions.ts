import { outline } from '../text/outline.ts';
import { error, type Problem, warning } from './problem.ts';

export interface Source {
  file: string;
  text: string;
}

const RECORD =
  /^[\s#|*_`>+-]*(?:\d+\.\s)?[*_`[]*DD-0*(\d+)\b[*_`\]]*\s*(?:[:|.(—–-]|$)|^\s*(?:#+\s|(?:[-*+]\s)?\*\*)DD-0*(\d+)\b/;

/** A plan may rest only on design decisions, `DD-1` and so on, that the phase's design records. */
export function checkDecisions(design: Source | undefined, plans: readonly Source[]): Problem[] {
  const recorded = new Map<string, number>();
  for (const { text, number } of design ? outline(design.text, design.file) : []) {
    const id = RECORD.exec(text)?.slice(1).join('');
    if (id && !recorded.has(id)) recorded.set(id, number);
  }
  const citations = plans.flatMap(({ file, text }) =>
    text
      .split('\n')
      .flatMap((line, index) =>
        [...line.matchAll(/(?<![\w-])DD-0*(\d+)\b/g)].map(([, id = '']) => ({ id, file, line: index + 1 })),
      ),
  );
  const cited = new Set(citations.map(({ id }) => id));
  return [
    ...citations
      .filter(({ id }) => !recorded.has(id))
      .map(({ id, ...at }) =>
        error('decision_unrecorded', {
          message: `The plan cites DD-${id}, ${design ? `which ${design.file} does not record` : 'but the phase has no design'}.`,
          fix: 'Record the decision in the design, or correct the id.',
          ...at,
        }),
      ),
    ...[...recorded]
      .filter(([id]) => !cited.has(id))
      .map(([id, line]) =>
        warning('decision_uncited', {
          message: `No plan cites DD-${id}.`,
          fix: 'Cite it under Plan Decisions in the plan that carries it out.',
          file: design?.file ?? '',
          line,
        }),
      ),
  ];
}
