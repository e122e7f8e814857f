import { findBase, formatReport, judge } from '@pan/gates';
import { Workbench } from '@pan/repo';
import { trunkOf } from '../estate.ts';
import { canariesRed } from '../rails/canaries.ts';
import { evaluatorUntouched } from '../rails/scope.ts';
import { settingsAt } from '../settings.ts';
import type { Command } from './command.ts';

export const checkCommand: Command = {
  usage: 'check [--base REV]',
  summary: 'Refuses a change that edits the evaluator or lets a canary live',
  async run({ estate, flags, signal }) {
    const { repo } = estate.project;
    const commit = await findBase(repo, flags.base ?? (await trunkOf(estate)));
    const settings = await settingsAt(repo, commit);
    const gates = [evaluatorUntouched(settings.scenarios), canariesRed(settings)];
    const data = await Workbench.use(repo, async (bench) =>
      judge(bench, { commit, tree: await bench.tree(commit) }, { gates, signal }),
    );
    return { ok: data.ok, data, text: formatReport(data) };
  },
};
