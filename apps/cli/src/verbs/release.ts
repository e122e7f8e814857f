import { shellWord } from '@pan/page/words';
import type { Confirmation, Proposal } from '@pan/workflow/release';
import { watchRuns } from '../progress.ts';
import { defineVerb, type Flag, type Verb, type VerbContext } from '../verb.ts';
import { isOk, REPORT_FLAGS, reasonsText, reportText } from './gates/reporting.ts';
import { columns } from './text.ts';

const { accept } = REPORT_FLAGS;
const ON = {
  on: { type: 'string', value: 'BRANCH', summary: 'The branch, if it is not the default one' },
} as const satisfies Record<string, Flag>;

const request = defineVerb({
  name: 'merge request',
  summary: 'Judge what a merge would give, and ask a person to confirm it',
  args: { branch: { summary: 'The branch to merge. By default, the current one', arity: 'optional' } },
  flags: {
    into: { type: 'string', value: 'BRANCH', summary: 'The target, if it is not the default branch' },
    squash: { type: 'boolean', summary: "Make one commit of the branch's work" },
    accept,
  },
  async run({ into, ...input }, context) {
    const { requestMerge } = await import('@pan/workflow/release');
    return requestMerge({ ...optionsOf(context), ...input, target: into });
  },
  holds: isOk,
  text: (proposal, { input, color }) => proposalText(proposal, color, input.accept),
});

const confirm = defineVerb({
  name: 'merge confirm',
  summary: 'Carry out a requested merge, tag or rollback, if the gate still passes it',
  args: { code: { summary: "The request's one-time code" } },
  flags: { accept },
  personOnly: true,
  async run({ code, accept }, context) {
    const { confirmRequest } = await import('@pan/workflow/release');
    return confirmRequest(code, { ...optionsOf(context), accept });
  },
  holds: isOk,
  async text(confirmation, { color }) {
    const done = 'confirmed' in confirmation && confirmation.confirmed;
    if (!done) return verdictText(confirmation, 'Nothing was changed.', color);
    const refs = [done.target, done.tag].filter((ref) => ref !== undefined).map(shellWord);
    const closing = [
      `Done: ${done.summary}. ${done.target} is at ${done.commit.slice(0, 7)}.`,
      `Nothing was pushed. To publish it: git push origin ${refs.join(' ')}`,
    ];
    return verdictText(confirmation, closing.join('\n'), color);
  },
});

const list = defineVerb({
  name: 'merge list',
  summary: 'List the requests that wait for a person',
  readOnly: true,
  async run(_, { cwd, planningDir }) {
    const { listRequests } = await import('@pan/workflow/release');
    return { requests: await listRequests({ cwd, planningDir }) };
  },
  text: ({ requests }) => columns(requests.map(({ code, summary }) => [code, summary])) || 'No request is waiting.',
});

const tag = defineVerb({
  name: 'release tag',
  summary: 'Run the tests on a branch, and ask a person to confirm a tag of it',
  args: { name: { summary: 'The tag, such as v1.2.0' } },
  flags: ON,
  async run({ name, on }, context) {
    const { requestTag } = await import('@pan/workflow/release');
    return requestTag(name, { ...optionsOf(context), target: on });
  },
  holds: isOk,
  text: (proposal, { color }) => proposalText(proposal, color),
});

const rollback = defineVerb({
  name: 'release rollback',
  summary: 'Run the tests on a revert, and ask a person to confirm it',
  args: { commit: { summary: 'The commit or merge to revert', arity: 'optional' } },
  flags: { to: { type: 'string', value: 'TAG', summary: 'Revert everything since this tag or commit' }, ...ON },
  async run({ on, ...input }, context) {
    const { requestRollback } = await import('@pan/workflow/release');
    return requestRollback({ ...optionsOf(context), ...input, target: on });
  },
  holds: isOk,
  text: (proposal, { color }) => proposalText(proposal, color),
});

export const releaseVerbs: Verb[] = [request, confirm, list, tag, rollback];

function optionsOf(context: VerbContext): Pick<VerbContext, 'cwd' | 'planningDir'> & ReturnType<typeof watchRuns> {
  return { cwd: context.cwd, planningDir: context.planningDir, ...watchRuns(context) };
}

function proposalText(proposal: Proposal, color: boolean, accepted: string[] = []): Promise<string> {
  const made = 'request' in proposal && proposal.request;
  if (!made) return verdictText(proposal, 'No request was made.', color);
  const command = ['pan merge confirm', made.code, ...accepted.map((selector) => `--accept ${shellWord(selector)}`)];
  const closing = `Requested: ${made.summary}.\nA person confirms it within 24 hours, in their own terminal:`;
  return verdictText(proposal, `${closing}\n\n  ${command.join(' ')}`, color);
}

async function verdictText(verdict: Proposal | Confirmation, closing: string, color: boolean): Promise<string> {
  if (!('version' in verdict)) return reasonsText(verdict, closing, color);
  return `${await reportText(verdict, { input: {}, color })}\n\n${closing}`;
}
