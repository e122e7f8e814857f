import { hire, listOf, text, verb } from './shared.js';

export const meta = {
  name: 'pan-map-codebase',
  description: 'Map existing code for PAN, in one pass or in six',
};

export async function run() {
  const { focuses } = await verb(['codebase', 'estimate-size'], { focuses: listOf(text) });
  phase('Map');
  const mapper = await hire('pan-document_code');
  const maps = await parallel(focuses.map((focus) => () => mapper(`Map the codebase, focus ${focus}`)));
  const { problem } = await verb(['doc-lint', '.planning/codebase']);
  await verb(['commit', 'docs: map the codebase', '--files', '.planning/codebase']);
  return { maps, unfinished: focuses.filter((_, at) => !maps[at]), stale_references: problem };
}
