import { count } from '@pan/page/words';
import { defineVerb, type Verb } from '../../verb.ts';
import { toBegin, typedPath } from '../planning/open.ts';
import { checked, checkedText } from '../planning/output.ts';
import { counted, listed, paragraphs } from '../text.ts';

const size = defineVerb({
  name: 'codebase estimate-size',
  summary: 'Say whether one agent can map the code, or it takes six',
  flags: { threshold: { type: 'number', value: 'TOKENS', summary: 'The most for one agent (default 150000)' } },
  readOnly: true,
  async run({ threshold }, context) {
    const { Codebase, estimateSize } = await import('@pan/workflow/codebase');
    return estimateSize(await Codebase.of((await toBegin(context)).planning), threshold);
  },
  text: ({ total_tokens, file_count, threshold, mode, focuses }) =>
    `About ${total_tokens} tokens in ${file_count} files, and one agent takes ${threshold}: ${mode}.\n` +
    `Focuses: ${focuses.join(', ')}`,
});

const imports = defineVerb({
  name: 'codebase analyze-imports',
  summary: 'Show import cycles, and the files and folders that most depends on',
  readOnly: true,
  async run(_, context) {
    const { Codebase, analyzeImports } = await import('@pan/workflow/codebase');
    return analyzeImports(await Codebase.of((await toBegin(context)).planning));
  },
  text: (coupling) =>
    paragraphs(
      `${coupling.modules} modules, ${coupling.imports} imports, ${count(coupling.cycles, 'cycle')}.`,
      ...coupling.cycles.map((files) => listed('These import each other', files)),
      counted('Most imported', coupling.most_imported),
      counted('Most importing', coupling.most_importing),
      counted('Between folders', coupling.between_folders),
    ),
});

const docLint = defineVerb({
  name: 'doc-lint',
  summary: 'Find links, paths and scripts in Markdown that the project no longer has',
  args: { paths: { summary: "Files or folders. Without any, the project's docs", arity: 'rest' } },
  readOnly: true,
  async run({ paths }, context) {
    const { lintDocs } = await import('@pan/workflow/codebase');
    const { planning } = await toBegin(context);
    const fromRoot = paths.map((typed) => typedPath(planning, context, typed));
    const { problems, ...rest } = await lintDocs(planning, fromRoot);
    return { ...checked(problems), ...rest };
  },
  holds: ({ ok }) => ok,
  text: async (result, options) =>
    paragraphs(
      ...result.drifted.map(({ file, changed }) => listed(`${file} is older than what it describes`, changed, 5)),
      `${await checkedText(result, options)} Documents read: ${result.documents}.`,
    ),
});

export const codebaseVerbs: Verb[] = [size, imports, docLint];
