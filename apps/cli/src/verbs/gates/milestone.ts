import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { FORCE_FLAGS, forcedText, reasonToForce } from './force.ts';
import { isOk } from './reporting.ts';

export const milestoneComplete = defineVerb({
  name: 'milestone complete',
  summary: 'Archive a milestone, if all its phases are complete and the suite passes',
  args: { version: { summary: 'Such as v1.0' } },
  flags: {
    name: { type: 'string', value: 'TEXT', summary: 'Its name, if the roadmap gives none' },
    'archive-phases': { type: 'boolean', summary: "Move the phases' folders into the archive too" },
    ...FORCE_FLAGS,
    commit: { type: 'boolean', summary: 'Commit the files that this changes, and no others' },
  },
  async run({ version, name, force, reason, commit, 'archive-phases': archivePhases }, context) {
    const forceBecause = reasonToForce(force, reason);
    const { completeMilestone, openProject } = await import('@pan/workflow');
    return completeMilestone(await openProject(context), version, {
      name,
      archivePhases,
      forceBecause,
      commit,
      ...watchRuns(context),
    });
  },
  holds: isOk,
  text: async (result, { color }) =>
    `${await forcedText(result, color)}\n${result.completed ? `${result.milestone.version} is shipped.` : 'The milestone is not complete. Nothing was written.'}`,
});
