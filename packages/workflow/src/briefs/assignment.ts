import type { Phase, Planning } from '@pan/planning';
import type { Target } from '../documents/subject.ts';

export interface Section {
  title: string;
  /** A section without text is left out. */
  text: string | undefined;
}

export interface Assignment {
  /** A sentence or two. The files to write are listed right after it. */
  task: string;
  write?: string[];
  sections?: (Section | false | undefined)[];
}

export interface ProjectScene extends Target {
  /** Its folder may not exist yet. */
  planning: Planning;
}

export interface PhaseScene extends Omit<ProjectScene, 'phase'> {
  phase: Phase;
  /** The phase's live plans, or the one that was asked for. */
  plans: Phase['plans'];
}

type Assign<Scene> = (scene: Scene) => Assignment | Promise<Assignment>;

/** One agent's row. With `--phase` it is briefed by `phase`, and otherwise by `project`. It needs one of the two. */
export interface Briefing {
  phase?: Assign<PhaseScene>;
  project?: Assign<ProjectScene>;
}
