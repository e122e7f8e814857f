import { Unmet } from '../outcomes.ts';
import type { Stage } from '../stage/stage.ts';

/** Something that has to be true once the steps are done. */
export interface Check {
  kind: 'file' | 'command' | 'wire' | 'wire-count' | 'custom';
  name: string;
  test(stage: Stage): unknown;
}

/** A check of your own. It fails by a failed assertion, or by returning something falsy other than undefined. */
export function check(name: string, test: (stage: Stage) => unknown): Check {
  return {
    kind: 'custom',
    name,
    async test(stage) {
      const answer = await test(stage);
      if (answer !== undefined && !answer) throw new Unmet(`It gave ${JSON.stringify(answer)}.`);
    },
  };
}
