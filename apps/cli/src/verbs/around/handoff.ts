import { defineVerb, type Verb } from '../../verb.ts';
import { stepDue, stepText } from '../steps/routing.ts';
import { listed, paragraphs } from '../text.ts';

const pause = defineVerb({
  name: 'pause',
  summary: 'Leave a note for the next session',
  flags: {
    next: { type: 'string', value: 'TEXT', summary: 'The first thing to do on coming back', required: true },
    done: { type: 'strings', value: 'TEXT', summary: 'Something that is finished' },
    note: { type: 'strings', value: 'TEXT', summary: 'Something that the files do not show' },
  },
  async run({ next, done, note }, context) {
    const handoff = await import('@pan/workflow/handoff');
    return handoff.pause(await handoff.openProject(context), { next, done, notes: note });
  },
  text: ({ file, uncommitted, shelved }) =>
    paragraphs(`Wrote ${file}.`, listed('Earlier notes are in', shelved), listed('Not committed', uncommitted)),
});

const resume = defineVerb({
  name: 'resume',
  summary: 'Show where work stopped, what has changed since, and the next step',
  flags: { clear: { type: 'boolean', summary: 'Then put the note away, as taken up' } },
  async run({ clear }, context) {
    const handoff = await import('@pan/workflow/handoff');
    const project = await handoff.openProject(context);
    return { ...(await handoff.resume(project, { clear })), next: await stepDue(project.planning, context) };
  },
  text: ({ notes, moved, stopped_at, uncommitted, blockers, todos, percent, next, shelved }) =>
    shelved.length > 0
      ? listed('Taken up, and kept in', shelved)
      : paragraphs(
          ...notes.map(({ file, text }) => `${file}\n${text.replace(/^(?=.)/gm, '  ')}`),
          notes.length === 0 && `There is no note.${stopped_at ? ` Work stopped at: ${stopped_at}` : ''}`,
          ...moved,
          listed('Not committed', uncommitted),
          listed('Blockers', blockers),
          `The milestone is at ${percent}%. Pending to-dos: ${todos}.\n${stepText(next)}`,
        ),
});

export const handoffVerbs: Verb[] = [pause, resume];
