import type { LedgerEvent } from '@pan/findings';
import type { Reason } from '@pan/gates';
import type { Phase } from '@pan/planning';
import type { Workbench } from '@pan/repo';
import type { PanError } from '@pan/store';
import type { Footing } from '../basis/basis.ts';
import type { Project } from '../open.ts';

/** A phase's paperwork, as it stands. */
export interface PhaseFiles {
  project: Project;
  bench: Workbench;
  phase: Phase;
  ledger: readonly LedgerEvent[];
}

export interface PhaseContext extends PhaseFiles {
  footing: Footing;
}

/** A file that a gate needs and cannot read refuses under that gate's code. */
export function unreadable(project: Project, code: string, { message, fix, file, line }: PanError): Reason {
  return { code, message, fix, file: file && project.inRepo(file), line };
}
