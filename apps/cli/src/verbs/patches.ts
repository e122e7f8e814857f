import { defineVerb } from '../verb.ts';

export const patches = defineVerb({
  name: 'patches',
  summary: "Merge your edits of PAN's prompts, which an update set aside, into the new versions",
  flags: { 'dry-run': { type: 'boolean', summary: 'Say what would merge, and change nothing' } },
  personOnly: true,
  async run(input, { cwd }) {
    const [{ hosts, placesFor, projectAround }, { mergePatches }] = await Promise.all([
      import('@pan/adapters'),
      import('../merge-patches.ts'),
    ]);
    const where = { root: projectAround(cwd, hosts), env: process.env };
    const folders = new Set(hosts.flatMap((host) => placesFor(host, where)).map(({ folder }) => folder));
    const merges = await Promise.all([...folders].map((folder) => mergePatches(folder, input['dry-run'] === true)));
    return { ok: merges.flat().every(({ merged }) => merged), patches: merges.flat() };
  },
  holds: ({ ok }) => ok,
  text: (result, { input }) =>
    result.patches
      .map(({ file, saved, merged, problem }) =>
        merged
          ? `${input['dry-run'] ? 'Would merge' : 'Merged'} your edits into ${file}.`
          : `${file} is unchanged: ${problem} Carry your edits over from ${saved}, then delete that file.`,
      )
      .join('\n') || 'No edits are waiting to be merged.',
});
