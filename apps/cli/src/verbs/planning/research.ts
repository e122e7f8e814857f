import type { Source } from '@pan/planning';
import { PanError } from '@pan/store';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { readSource, toEdit } from './open.ts';
import { CHECK, checked } from './output.ts';

/** A file as typed, a phase's own, or with no target the project's. */
async function researchFile(
  context: VerbContext,
  kind: 'research-questions' | 'research',
  target?: string,
): Promise<Source> {
  const { planning, researchSource } = await toEdit(context);
  return target && /\.md$/i.test(target)
    ? readSource(planning, context, target)
    : researchSource(planning, kind, target);
}

const check = defineVerb({
  name: 'research check',
  summary: 'Check that every research question has an answer with a source, or an assumption',
  args: {
    questions: {
      summary: "The questions' file, or a phase's number. Without it, the project's research",
      arity: 'optional',
    },
    research: { summary: "The answers' file", arity: 'optional' },
  },
  ...CHECK,
  async run({ questions, research }, context) {
    if (research === undefined && /\.md$/i.test(questions ?? '')) {
      throw new PanError('usage', "The answers' file is missing.", {
        fix: 'Usage: pan research check <questions> <research>.',
      });
    }
    const { checkResearch } = await toEdit(context);
    return checked(
      checkResearch(
        await researchFile(context, 'research-questions', questions),
        await researchFile(context, 'research', research ?? questions),
      ),
    );
  },
});

const lint = defineVerb({
  name: 'research lint',
  summary: 'Find research claims that have no source, no date or an old one',
  args: { target: { summary: "A file, or a phase's number. Without it, the project's research", arity: 'optional' } },
  ...CHECK,
  async run({ target }, context) {
    const { lintResearch, today } = await toEdit(context);
    return checked(lintResearch(await researchFile(context, 'research', target), today()));
  },
});

export const researchVerbs: Verb[] = [check, lint];
