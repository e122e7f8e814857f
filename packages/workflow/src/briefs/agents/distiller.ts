import { PanError } from '@pan/store';
import type { Briefing } from '../assignment.ts';

export const distiller: Briefing = {
  async project({ planning, about }) {
    if (about === undefined) {
      throw new PanError('usage', 'pan-distiller judges one item, and none was named.', {
        fix: 'Run `pan focus plan --category distill`, and give an id as --about.',
      });
    }
    const { plannedItem, sectionOf } = await import('../../focus/index.ts');
    return { task: 'Judge this item.', sections: [sectionOf(await plannedItem(planning, about))] };
  },
};
