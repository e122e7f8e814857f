import { defineVerb } from '../verb.ts';

export const patches = defineVerb({
  name: 'patches',
  summary: "Merge your edits of PAN's prompts, which an update set aside, into the new versions",
  flags: { 'dry-run': { type: 'boolean', summary: 'Say what would merge, and change nothing' } },
  personOnly: true,
  async run(input, { cwd }) {
    const { mergePatches } = await import('@pan/adapters/install');
    const merges = await mergePatches({ cwd, env: process.env, dryRun: input['dry-run'] });
    return { ok: merges.every(({ merged }) => merged), patches: merges };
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
