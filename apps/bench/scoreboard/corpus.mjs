import { packed } from '@pan/harness';
import { loadCorpus } from '@pan/harness/scoreboard';

export const corpus = loadCorpus(new URL('../../../fixtures/corpus', import.meta.url));

export const options = {
  product: packed([new URL('../../cli', import.meta.url), new URL('../../installer', import.meta.url)], {
    install: (stage) => stage.exec(['pan-install', `--${stage.host}`]),
    onPath: false,
    prompts: 'node_modules/@pan/installer/assets/prompts',
  }),
  // By default mutation only warns, so leaving it out changes no verdict and saves most of the time.
  config: { workflow: { mutation_gate: process.env.MUTATION_GATE ?? 'off' } },
};
