import { configSchema } from '@pan/planning';
import { expect, test } from 'vitest';

const INTRO = `# Configuration

<!-- Derived from the schema by apps/cli/test/docs/configuration.test.ts. -->

Settings live in \`.planning/config.json\`, and none is required. \`pan config-get <key>\` shows one, and
\`pan config-set <key> <value>\` checks and changes it. Letter case does not count. Keys of other tools stay in the file,
and \`pan health\` names one that looks like a misspelt setting. For your editor there is a
[JSON Schema](../packages/planning/config.schema.json).

A change is judged by the settings as they stood before it, so commit a new test command or gate mode on its own.

| Key | Takes | Default | Means |
|---|---|---|---|`;

const code = (value) => `\`${value}\``;

function rowsOf({ properties }, prefix = '') {
  return Object.entries(properties).flatMap(([name, setting]) => {
    if (!setting.description) return rowsOf(setting, `${prefix}${name}.`);
    const takes = (setting.enum ?? setting.examples)?.map(code).join(', ') ?? [setting.type].flat().join(' or ');
    const fallback = [undefined, ''].includes(setting.default) ? '' : code(setting.default);
    return `| ${code(prefix + name)} | ${takes} | ${fallback} | ${setting.description} |`;
  });
}

test('the page of settings matches the schema', async () => {
  await expect(`${[INTRO, ...rowsOf(configSchema)].join('\n')}\n`).toMatchFileSnapshot(
    '../../../../docs/configuration.md',
  );
});
