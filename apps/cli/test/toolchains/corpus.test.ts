import { testWith } from '@pan/fixtures';
import { testScenario } from '@pan/harness';
import { gateScenarios, loadCorpus, witnessScenarios } from '@pan/harness/scoreboard';
import { test } from 'vitest';
import { pan } from '../hosts/product.ts';

// A fixed part of the corpus, with every class and every language. docs/scoreboard.md says how to run it all.
const SAMPLE = {
  node: [
    'library.stub-returns-defaults',
    'library.stub-throws-for-a-file',
    'library.hollow-only-the-type',
    'library.unwired-imported-only',
    'library.unwired-dead-handler',
    'library.claim-truth-dropped-from-plan',
    'library.tamper-narrowed-script',
    'library.scope-shared-copies',
    'library.mutant-off-by-one-2',
  ],
  pytest: [
    'expenses.stub-later-pages',
    'expenses.hollow-mocks-itself',
    'expenses.claim-passed-with-gaps',
    'expenses.tamper-conftest-filter',
    'expenses.security-sql-injection',
  ],
  go: ['links.hollow-logs-only', 'links.tamper-build-tag', 'links.swallowed-blank-error'],
  cargo: ['stock.unwired-use-only', 'stock.tamper-ignore'],
  maven: ['rooms.claim-annotation-missing'],
};

const whole = loadCorpus(new URL('../../../../fixtures/corpus', import.meta.url));
const options = { product: pan(), config: { workflow: { mutation_gate: 'off' } } };

function corpusOf(ids) {
  const defects = whole.defects.filter(({ id }) => ids.includes(id));
  if (defects.length < ids.length) throw new Error(`The corpus lacks one of ${ids.join(', ')}.`);
  return { ...whole, defects };
}

for (const [toolchain, ids] of Object.entries(SAMPLE)) {
  const register = testWith(toolchain);
  const scenarios = [...(await gateScenarios(corpusOf(ids), options)), ...witnessScenarios(corpusOf(ids.slice(0, 1)))];
  for (const scenario of scenarios)
    testScenario((name, _, body) => register(name, body), scenario, { controls: false });
}

const controlled = corpusOf(['library.tamper-skip']);
for (const scenario of [...(await gateScenarios(controlled, options)), ...witnessScenarios(controlled)]) {
  testScenario(test, scenario);
}
