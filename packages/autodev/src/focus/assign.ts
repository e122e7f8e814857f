import { parseVerdict } from '@pan/findings/verdict';
import { formatReasons } from '@pan/gates/reporting';
import { attempt } from '@pan/planning';
import { changedBetween } from '@pan/repo';
import type { Project } from '@pan/workflow';
import { answerFinding, headlessPrompt, type Item, sectionOf, taskFor } from '@pan/workflow/focus';
import type { Assignment } from '../source.ts';
import type { ItemJob } from './next.ts';

const REVIEWER = 'pan-reviewer';
const DISTILLER = 'pan-distiller';

export async function assignItem(project: Project, item: Item, job: ItemJob): Promise<Assignment> {
  const subject = `${item.category === 'docs' ? 'docs' : 'fix'}(${item.id}): ${item.title.replace(/\s+/g, ' ').slice(0, 60)}`;
  if (job.step === 'execute') {
    const notes = [
      taskFor(item),
      job.advice && `A judge has said of it:\n\n${job.advice}`,
      job.reasons && `The gate refused the work so far.\n\n${formatReasons(job.reasons)}`,
    ];
    const session = { command: 'focus-auto', args: ['--item', item.id, '--unattended'], agent: 'pan-executor' };
    return { ...session, notes: notes.filter(Boolean).join('\n\n'), planned: [], subject };
  }
  const judging = { readOnly: true, planned: [], subject: `docs(${item.id}): record the review` };
  if (job.step === 'plan')
    return {
      ...judging,
      agent: DISTILLER,
      notes: headlessPrompt(DISTILLER, [sectionOf(item)], { task: 'Judge this item.' }),
    };
  const changed = job.base ? await changedBetween(project.repo, job.base, 'HEAD') : [];
  const task = `There is no phase to review. Say only whether the finding ${item.ref} is mended, under \`resolutions\`.`;
  const sections = [sectionOf(item), { title: 'Files changed to mend it', text: changed.join('\n') }];
  return { ...judging, agent: REVIEWER, notes: headlessPrompt(REVIEWER, sections, { task }) };
}

/** Only a plain `safe`, as the answer's last tier, lets code be taken away with nobody watching. */
export function isCalledSafe(answer: string): boolean {
  return [...answer.matchAll(/^[^\w\n]*tier\W+(\w+)[^\w\n]*$/gim)].at(-1)?.[1]?.toLowerCase() === 'safe';
}

/** Puts the reviewer's answer on the ledger. An answer that cannot be read closes nothing. */
export async function isCalledMended(project: Project, item: Item, answer: string): Promise<boolean> {
  const { resolutions = [] } = attempt('the review', () => parseVerdict(answer, 'the review')).value ?? {};
  const own = resolutions.filter(({ id }) => id === item.ref);
  const resolution = own.find(({ status }) => status !== 'resolved') ?? own[0];
  return resolution !== undefined && answerFinding(project, item, REVIEWER, resolution);
}
