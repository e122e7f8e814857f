import { expect, test } from 'vitest';
import { overview, verbHelp } from '../src/help.ts';
import { GLOBAL_FLAGS } from '../src/parse.ts';
import { verbs } from '../src/verbs/index.ts';

const INTRO = `# CLI reference

<!-- Derived from the verb table by apps/cli/test/reference.test.ts. -->

\`pan\` prints text. \`pan-tools\` is the same as \`pan --json\`. Every verb finds the project from any folder inside it.
An interrupted verb exits 130.`;

test('the reference matches the verb table', async () => {
  const fenced = (text) => `\`\`\`text\n${text}\n\`\`\``;
  const detailed = verbs
    .filter(({ args, flags }) => args ?? flags)
    .map((verb) => `## ${verb.name}\n\n${fenced(verbHelp(verb))}`);
  await expect(`${[INTRO, fenced(overview(verbs, GLOBAL_FLAGS)), ...detailed].join('\n\n')}\n`).toMatchFileSnapshot(
    '../../../docs/cli.md',
  );
});
