import { MANIFEST } from '../inputs/code.ts';
import { phaseSteps, scriptHost } from '../inputs/host.ts';
import { planningTree } from '../inputs/planning.ts';
import { shapeOf } from '../inputs/shape.ts';
import type { World } from '../measure/world.ts';
import { type Case, verbs } from './case.ts';
import { planned, writing } from './stages.ts';

const PATTERN = '{answer.patterns.0.id}';
const NEW = 'experiment new lint --idea ~/idea.md --runtime claude';

const taught = planned.after(
  'pan learn',
  writing({
    '.planning/optimization/suggestions.md': `---\nsuggestions:\n  - { pattern: ${PATTERN}, agent: pan-executor, rule: Mend it. }\n---\n`,
  }),
);
const promoted = taught.after(`pan learn promote --pattern ${PATTERN}`, 'pan learn');

/** The host makes a project of one phase out of the idea, and builds it. */
function scriptExperiment(world: World): void {
  const shape = shapeOf({ seed: 0, phases: 1, plans: 1, done: 0 });
  scriptHost(world, { 'new-project--': { ...MANIFEST, ...planningTree(shape) }, ...phaseSteps(shape.current, shape) });
}
const inspired = planned.after('echo A linter for Markdown > ~/idea.md', scriptExperiment);
const begun = inspired.after(`pan ${NEW}`);

export const LEARNING: Case[] = [
  ...verbs(planned, [
    ['learn', { says: 'That is a record' }],
    ['memory read pan-executor', { says: 'Mind the' }],
    'memory append pan-executor Use cents',
    'memory record pan-executor --lesson Round --finding f-00000001 --cites package.json',
    ['memory select pan-executor --cue invoice', { says: 'Mind the' }],
    'memory list',
    'memory budget',
    'memory compact pan-executor 10',
    'memory prune --apply',
    'memory optimize --apply --keep 4',
    'memory rebuild --apply',
    'experiment template',
  ]),
  ...verbs(taught, ['optimize apply', `learn promote --pattern ${PATTERN}`]),
  ...verbs(taught.after('pan optimize apply'), ['optimize list', 'optimize revert']),
  ...verbs(promoted, ['learn list-promoted', `learn unpromote --pattern ${PATTERN}`]),
  ...verbs(inspired, [NEW]),
  ...verbs(begun, ['experiment run lint', 'experiment stop lint']),
  ...verbs(begun.after('pan experiment run lint'), [
    ['experiment list', { says: 'lint' }],
    'experiment manifest lint',
    'experiment status lint',
    'experiment harvest lint',
    'experiment archive lint',
    'experiment prune lint',
    'experiment delete lint --confirm',
  ]),
];
