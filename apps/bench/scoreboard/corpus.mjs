import { loadCorpus } from '@pan/harness/scoreboard';
import { pan } from '../product.mjs';

export const corpus = loadCorpus(new URL('../../../fixtures/corpus', import.meta.url));

export const options = {
  product: pan(),
  // By default mutation only warns, so leaving it out changes no verdict and saves most of the time.
  config: { workflow: { mutation_gate: process.env.MUTATION_GATE ?? 'off' } },
};
