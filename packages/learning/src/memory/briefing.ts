import { attempt, type Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { type Brief, quoted } from '@pan/workflow/briefs';
import { fitting } from '../fitting.ts';
import { listPromoted } from '../promoted/shelves.ts';
import { Citations } from './citations.ts';
import { bulletOf, selectMemory } from './select.ts';

const LEARNINGS_TOKENS = 500;

/** Adds the promoted rules and the memory that fit the work of a brief. */
export async function withLessons(planning: Planning, plain: Brief): Promise<Brief> {
  const lessons = await lessonsFor(planning, plain.agent, plain.text);
  return { ...plain, text: [plain.text, ...lessons].join('\n\n') };
}

/** The same, as sections of Markdown. `cue` is what the agent has been told of its work. */
export async function lessonsFor(planning: Planning, agent: string, cue: string): Promise<string[]> {
  const advice = 'advice, which the task and the user overrule';
  const rules = rulesFor(planning, agent, cue);
  const sections = [
    quoted({ title: `Learned from earlier work: ${advice}`, text: rules.text }),
    quoted({
      title: `Your memory of this project: ${advice}`,
      text: await memoryFor(planning, agent, cue, rules.told),
    }),
  ];
  return sections.flatMap((section) => section || []);
}

function rulesFor(planning: Planning, agent: string, cue: string): { text: string; told: string[] } {
  const { value: promoted, error } = attempt(planning.folder, () => listPromoted(planning));
  if (error) return { text: error.message, told: [] };
  // A project's own rule for a pattern takes the place of the one that came with PAN.
  const latest = new Map(promoted.map((learning) => [learning.id, learning]));
  const citations = new Citations(planning.root);
  // A rule outlasts the code that it cites.
  const rules = [...latest.values()]
    .filter(({ agents }) => agents.includes(agent))
    .map(({ rule, cites }) => ({ text: rule, cites: cites.filter((one) => !citations.faultIn(one)) }));
  const chosen = fitting(rules, bulletOf, { cue, tokens: LEARNINGS_TOKENS });
  return {
    text: withRest(chosen.map(bulletOf), rules.length - chosen.length, 'pan learn list-promoted'),
    told: chosen.map(({ text }) => text),
  };
}

/** Advice that cannot be read, or whose use cannot be noted in a sandbox, must not hold up the work. */
async function memoryFor(planning: Planning, agent: string, cue: string, told: readonly string[]): Promise<string> {
  try {
    const select = (markUsed: boolean): ReturnType<typeof selectMemory> =>
      selectMemory(planning, agent, { cue, markUsed });
    const { selected, over_budget } = await select(true).catch(() => select(false));
    const fresh = selected.filter(({ text }) => !told.includes(text));
    return withRest(fresh.map(bulletOf), over_budget, `pan memory read ${agent}`);
  } catch (error) {
    if (error instanceof PanError) return error.message;
    throw error;
  }
}

function withRest(lines: readonly string[], rest: number, verb: string): string {
  return [...lines, ...(rest > 0 ? [`\`${verb}\` has ${rest} more.`] : [])].join('\n');
}
