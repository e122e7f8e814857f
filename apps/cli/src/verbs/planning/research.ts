import type { Planning, Source } from '@pan/planning';
import { PanError } from '@pan/store';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { readSource, toEdit } from './open.ts';
import { CHECK, checked } from './output.ts';

const PROJECT_FILES = { 'research-questions': /^questions\.md$/i, research: /^(research-)?summary\.md$/i };

/** A file as typed, a phase's own, or with no target the project's. */
function researchFile(
  planning: Planning,
  context: VerbContext,
  kind: keyof typeof PROJECT_FILES,
  target?: string,
): Source {
  if (target !== undefined && /\.md$/i.test(target)) return readSource(planning, context, target);
  const folder = `${planning.folder}/research`;
  const own = planning.disk.list(folder).files.find((name) => PROJECT_FILES[kind].test(name));
  const file = target === undefined ? own && `${folder}/${own}` : planning.listing(target).notes[kind];
  if (file) return { file, text: planning.disk.read(file) };
  throw new PanError(
    'research_missing',
    `${target ? `Phase ${target}` : folder} has no ${kind.replace('-', ' ')} file.`,
    {
      fix: 'Write it first, or name the file.',
    },
  );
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
    const { planning, checkResearch } = await toEdit(context);
    return checked(
      checkResearch(
        researchFile(planning, context, 'research-questions', questions),
        researchFile(planning, context, 'research', research ?? questions),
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
    const { planning, lintResearch, today } = await toEdit(context);
    return checked(lintResearch(researchFile(planning, context, 'research', target), today()));
  },
});

export const researchVerbs: Verb[] = [check, lint];
