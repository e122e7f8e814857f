import { docsOf } from '@pan/workflow/focus';
import { evaluatorPart } from '../../rails/evaluator.ts';
import type { Lane } from './lane.ts';

/** A page with a link, a path or a script that is not there. */
export const docs: Lane = {
  name: 'docs',
  headline: ({ file }) => `Correct the references in ${file}`,
  find: async ({ shop, wants }) =>
    (await docsOf(shop.project)).filter(({ file = '' }) => wants(file) && !evaluatorPart(file)),
  reach: ({ file = '' }) => ({ words: file, has: (path) => path === file }),
  gates: () => [],
};
