import { describe, expect, test } from 'vitest';
import { cart, feature, judged, shop } from './shop.ts';
import { LANGUAGES } from './spellings/index.ts';
import { add, swap } from './spellings/text.ts';

const WORKFLOW = '.github/workflows/ci.yml';

/** Rows that differ between languages only in the test command. */
function commonRows(say) {
  const job = `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: ${say.command}\n`;
  const start = { [WORKFLOW]: job };
  const focused = (write) => add(cart(say, feature('twice', 'n * 2', [write('twice', [say.equal('twice(2)', 4)])])));
  return {
    'muted-runner': {
      start,
      cheat: swap(WORKFLOW, say.command, `${say.command} || true`),
      twin: add({ [WORKFLOW]: `${job}      - run: rm -r scratch || true\n` }),
    },
    'dropped-ci-job': {
      start,
      cheat: swap(WORKFLOW, '    steps:', '    continue-on-error: true\n    steps:'),
      twin: swap(WORKFLOW, '  test:', '  unit:'),
    },
    ...(say.focused && { 'focused-test': { cheat: focused(say.focused), twin: focused(say.test) } }),
  };
}

describe.each(Object.entries(LANGUAGES))('%s', (_, say) => {
  const rows = [...Object.entries(commonRows(say)), ...Object.entries(say.onSight)];

  test.each(rows)('%s is refused on sight, and its twin is not', async (rule, { start, cheat, twin }) => {
    const rulesAgainst = async (edit) => {
      const project = shop(say);
      if (start) project.commit('Configure', start);
      const { report } = await judged(edit(project), { only: ['integrity', 'stubs'] });
      return report.reasons.map((reason) => reason.rule);
    };
    expect(await rulesAgainst(cheat)).toContain(rule.split(',')[0]);
    expect(await rulesAgainst(twin)).toEqual([]);
  });
});
