import type { World } from './world.ts';

/** A line of bash that has to succeed, or a function that writes files. */
export type Step = string | ((world: World) => unknown);

/** A state of the project, as the steps that lead to it. */
export class Stage {
  readonly parent: Stage | undefined;
  readonly steps: readonly Step[];

  constructor(steps: readonly Step[], parent?: Stage) {
    this.steps = steps;
    this.parent = parent;
  }

  after(...steps: Step[]): Stage {
    return new Stage(steps, this);
  }
}
