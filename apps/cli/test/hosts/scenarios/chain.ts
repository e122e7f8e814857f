import { command, defineScenario, file, HOSTS, wireCount } from '@pan/harness';
import { launcher, noHook, pan } from '../product.ts';
import { SHOP } from '../shop.ts';
import { BUILD, DONE, execPhase } from './executing.ts';

const VERIFY = { spawn: 'pan-verifier', prompt: 'Verify phase 1' };
const heard = (pattern, { results }) => pattern.exec(results.map(({ text }) => text).join('\n'))[1];

/** Like a real model, this one repeats the path and the commit that it is shown, and both differ in each run. */
export const chainScript = (pan) => [
  {
    when: ['You build one plan'],
    steps: [
      { shell: `${pan} next; node --test; pwd; git rev-parse HEAD; date` },
      (told) => ({
        write: `${heard(/^(\/\S+)$/m, told)}/src/base.txt`,
        content: `${heard(/^(\w{7})\w{33}$/m, told)}\n`,
      }),
      { write: '.planning/state.md', content: 'Status: done\n' },
      DONE,
    ],
  },
  {
    when: ['You judge whether a phase'],
    steps: [{ shell: 'git log --oneline; git log -1; ls -l src/basket.js' }, DONE],
  },
  { when: ['Have a phase built.'], steps: [BUILD, VERIFY, DONE] },
];

export const chain = defineScenario({
  id: 'chain',
  hosts: HOSTS,
  seed: SHOP,
  product: pan(),
  script: (stage) => chainScript(launcher(stage)),
  steps: [execPhase()],
  checks: [
    command('test "$(cat src/base.txt)" = "$(git rev-parse --short=7 HEAD)"'),
    file('.planning/state.md', { exists: false }),
    wireCount({ when: 'You judge whether a phase' }, 2),
  ],
  controls: [{ ...noHook, breaks: 'state.md' }],
});
