import { coversPath, type Gate, outcomeOf } from '@pan/gates';
import { count } from '@pan/page/words';
import type { Problem } from '@pan/planning';
import type { Project } from '../open.ts';
import type { ErrandOptions } from './outset.ts';

type Fault = Pick<Problem, 'message' | 'fix' | 'file' | 'line'> & Partial<Pick<Problem, 'severity'>>;

/** A gate that refuses, under one code, for what is wrong with an errand's own files. */
export function paperwork(project: Project, name: string, code: string, faults: readonly Fault[]): Gate {
  const reasons = faults
    .filter(({ severity }) => severity !== 'warning')
    .map(({ message, fix, file, line }) => ({ code, message, fix, file: project.inRepo(file), line }));
  return {
    name,
    run: () =>
      outcomeOf(
        { passed: `The ${name} is in order.`, failed: `${count(reasons.length, 'fault')} in the ${name}.` },
        { reasons },
      ),
  };
}

/** A person who accepts an errand's own file takes it as it stands, and vouches for what no test shows. */
export function isAccepted(project: Project, file: string, { accept = [] }: ErrandOptions): boolean {
  return accept.some((selector) => coversPath(selector, project.inRepo(file)));
}
