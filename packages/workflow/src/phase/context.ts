import type { LedgerEvent } from '@pan/findings';
import type { Reason } from '@pan/gates';
import type { Phase } from '@pan/planning';
import type { Workbench } from '@pan/repo';
import type { PanError } from '@pan/store';
import type { Footing } from '../basis/basis.ts';
import type { Project } from '../open.ts';

/** What the gates on a phase's paperwork share. */
export interface PhaseContext {
  project: Project;
  bench: Workbench;
  phase: Phase;
  footing: Footing;
  ledger: readonly LedgerEvent[];
}

/** A file that a gate needs and cannot read refuses under that gate's code. */
export function unreadable(project: Project, code: string, { message, fix, file, line }: PanError): Reason {
  return { code, message, fix, file: file && project.inRepo(file), line };
}
