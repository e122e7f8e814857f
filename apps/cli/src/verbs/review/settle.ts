import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { isOk } from '../gates/reporting.ts';
import { findingRows, shown } from './output.ts';
import { FINDING } from './read.ts';

export const findingsDispose = defineVerb({
  name: 'findings dispose',
  summary: 'Close a finding without a fix, for a reason that goes on the record',
  args: FINDING,
  flags: {
    as: {
      type: 'string',
      choices: ['dismissed', 'deferred', 'decision'],
      summary: 'It is wrong, it is for later, or it is meant to be so',
      required: true,
    },
    reason: { type: 'string', value: 'TEXT', summary: 'Why', required: true },
  },
  personOnly: true,
  async run({ id, as: status, reason }, context) {
    const [{ codeIn, disposeOf }, { openProject }] = await Promise.all([
      import('@pan/findings'),
      import('@pan/workflow'),
    ]);
    const { planning, repo } = await openProject(context);
    const ruling = { status, reason, by: await repo.identity() };
    return { ok: true, ...shown(await disposeOf(planning.dir, id, ruling, codeIn(planning.root))) };
  },
  text: (finding) => findingRows([finding]),
});

export const findingsProve = defineVerb({
  name: 'findings prove',
  summary: 'Confirm a finding with a test that fails on the change and passes on its parent',
  args: FINDING,
  flags: {
    test: { type: 'string', value: 'TEST', summary: 'The test, as file::name', required: true },
    base: { type: 'string', value: 'REV', summary: "The change's parent, if that is not the phase's base" },
  },
  async run({ id, test, base }, context) {
    const { openProject, proveFinding } = await import('@pan/workflow');
    return proveFinding(await openProject(context), id, test, { base, ...watchRuns(context) });
  },
  holds: isOk,
  text: ({ id, proof, outcome }) => `${outcome}\n${id} is ${proof}.`,
});
