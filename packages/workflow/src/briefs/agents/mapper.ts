import { documentIn } from '@pan/planning';
import { PanError } from '@pan/store';
import { FOCUSES } from '../../codebase/focuses.ts';
import type { Briefing } from '../assignment.ts';

export const mapper: Briefing = {
  project({ planning, about = 'all' }) {
    const stems = Object.entries(FOCUSES).flatMap(([focus, documents]) =>
      ['all', focus].includes(about) ? documents : [],
    );
    if (stems.length === 0) {
      throw new PanError('usage', `There is no focus "${about}".`, {
        fix: `Use all, or one of: ${Object.keys(FOCUSES).join(', ')}.`,
      });
    }
    return {
      task: 'Write these documents. Where one exists, keep what is still true, and whatever a person has added:',
      write: stems.map((stem) => documentIn(planning, `${planning.folder}/codebase`, stem)),
    };
  },
};
