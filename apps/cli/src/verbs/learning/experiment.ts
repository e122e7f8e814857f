import { resolve } from 'node:path';
import type { Experiment, Harvest } from '@pan/learning';
import { count } from '@pan/page/words';
import { PanError } from '@pan/store';
import { defineVerb } from '../../verb.ts';
import { toBegin } from '../planning/open.ts';
import { columns } from '../text.ts';
import { installerFor } from './installer.ts';
import { hint, openLab, ROOT, SLUG } from './lab.ts';

const template = defineVerb({
  name: 'experiment template',
  summary: 'Print a form for an idea',
  readOnly: true,
  run: async () => ({ text: (await import('@pan/learning')).ideaTemplate() }),
  text: ({ text }) => text.trimEnd(),
});

const create = defineVerb({
  name: 'experiment new',
  summary: 'Set up a project for an idea, outside this repository',
  args: SLUG,
  flags: {
    idea: { type: 'string', value: 'FILE', summary: 'Markdown that says what to build', required: true },
    runtime: {
      type: 'string',
      value: 'HOST',
      summary: "The host that builds it (default: the idea's, or this project's)",
    },
    budget: { type: 'number', value: 'POINTS', summary: "What a run may spend (default: the idea's, or 80)" },
    ...ROOT,
  },
  async run({ idea, ...input }, context) {
    const { cwd, env } = context;
    const { createExperiment, lab } = await openLab(input, context);
    const { hosts, findInstallation, projectAround } = await import('@pan/adapters');
    const usual = hosts.find((host) => findInstallation(host, { root: projectAround(cwd, hosts), env }));
    const install = installerFor(context);
    return createExperiment(lab, { ...input, idea: resolve(cwd, idea), usualRuntime: usual?.name, install, env });
  },
  text: ({ slug, path, runtime, budget, cautions }, { input }) =>
    [
      `${slug} is set up in ${path}, for ${runtime}, with ${budget} points.`,
      ...(cautions.length > 0 ? ['PAN grants no trust for you. In that folder:'] : []),
      ...cautions.map((caution) => `  ${caution}`),
      `Start it with ${hint('run', input)}.`,
    ].join('\n'),
});

const STATUSES = ['pending', 'running', 'done', 'failed', 'stopped', 'archived'] as const;

const list = defineVerb({
  name: 'experiment list',
  summary: 'List the experiments',
  flags: { status: { type: 'string', choices: STATUSES, summary: 'Only those that stand so' }, ...ROOT },
  readOnly: true,
  async run(input, context) {
    const { lab, statusOf } = await openLab(input, context);
    const all = await Promise.all(lab.all().map(statusOf));
    const wanted = all.filter(({ status }) => (input.status ? status === input.status : status !== 'archived'));
    const archived = all.filter(({ status }) => status === 'archived').length;
    return { root: lab.root, experiments: wanted.map(({ units: _, ...status }) => status), archived };
  },
  text: ({ root, experiments, archived }, { input }) =>
    [
      columns(
        experiments.map((one) => [
          one.name,
          one.status,
          one.runtime,
          `${one.points}/${one.budget} points`,
          one.stop_reason ?? '',
        ]),
      ) || `None in ${root}.`,
      ...(archived > 0 && !input.status
        ? [`\`--status archived\` lists ${count(archived, 'archived experiment')}.`]
        : []),
    ].join('\n'),
});

const manifest = defineVerb({
  name: 'experiment manifest',
  summary: 'Show how an experiment was set up',
  args: SLUG,
  flags: ROOT,
  readOnly: true,
  run: async (input, context) => (await openLab(input, context)).lab.get(input.slug),
  text: (experiment) => columns(Object.entries(experiment).map(([key, value]) => [key, `${value}`])),
});

const harvest = defineVerb({
  name: 'experiment harvest',
  summary: "Copy an experiment's records into this project, with checksums",
  args: { slug: { ...SLUG.slug, arity: 'optional' } },
  flags: {
    all: { type: 'boolean', summary: 'Every experiment that is not running' },
    prune: { type: 'boolean', summary: 'Archive each one afterwards' },
    'include-idea': { type: 'boolean', summary: "Copy the idea and the project's description too" },
    ...ROOT,
  },
  async run({ slug, all, prune, ...input }, context) {
    if ((slug === undefined) === !all)
      throw new PanError('usage', 'Name one experiment, or give --all.', { fix: 'See `pan experiment list`.' });
    const { lab, harvestAll, harvestExperiment } = await openLab(input, context);
    const { planning } = await toBegin(context);
    const options = { prune, includeIdea: input['include-idea'] };
    if (slug === undefined) return harvestAll(lab, planning, options);
    return { ok: true, harvests: [await harvestExperiment(lab.find(slug), planning, options)], left: [] };
  },
  holds: ({ ok }) => ok,
  text: ({ harvests, left }) =>
    [...harvests.map(harvestText), ...left.map(({ name, why }) => `${name} is left: ${why}`)].join('\n') ||
    'There is no experiment to harvest.',
});

function harvestText({ slug, folder, files, skipped, archived_as }: Harvest): string {
  return [
    `${slug}: ${count(files, 'file')} in ${folder}. Next: \`pan learn --experiment ${folder.split('/').at(-1)}\``,
    ...skipped.map(({ path, why }) => `  Left out ${path}: ${why}.`),
    ...(archived_as ? [`  Archived as ${archived_as}.`] : []),
  ].join('\n');
}

const archive = defineVerb({
  name: 'experiment archive',
  summary: 'Put an experiment aside under another name',
  args: SLUG,
  flags: ROOT,
  async run(input, context): Promise<Experiment> {
    const { lab, archiveExperiment } = await openLab(input, context);
    return archiveExperiment(lab.get(input.slug));
  },
  text: ({ path }) => `Archived as ${path}.`,
});

const remove = defineVerb({
  name: 'experiment delete',
  summary: 'Delete an experiment for good. Its harvest stays',
  args: SLUG,
  flags: { confirm: { type: 'boolean', summary: 'Needed, since this cannot be undone' }, ...ROOT },
  personOnly: true,
  async run({ slug, confirm = false, root }, context) {
    const { lab, deleteExperiment } = await openLab({ root }, context);
    const experiment = lab.get(slug);
    await deleteExperiment(experiment, { confirm });
    return { deleted: experiment.path };
  },
  text: ({ deleted }) => `Deleted ${deleted}.`,
});

const prune = { ...archive, name: 'experiment prune', summary: 'The same as `experiment archive`' };

export const experimentVerbs = [template, create, list, manifest, harvest, archive, prune, remove];
