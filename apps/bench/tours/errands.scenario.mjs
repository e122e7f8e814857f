import { command, file } from '@pan/harness';
import { writing } from '../product.mjs';
import { building, CODE, noting, PLAN_BLANKS, SESSION, testOf } from './cart.mjs';
import { agent, defineTour, form, stop } from './tour.mjs';

const ITEM = `"$(pan focus plan --category distill --json | sed -n 's/.*"id": "\\(.*\\)".*/\\1/p')"`;

export const errands = defineTour({
  id: 'errands-on-a-branch',
  seed: { ...CODE, 'total.js': `${CODE['total.js']}const relic = () => 1;\n` },
  stops: [
    ({ project }) => project.git('switch', '--create', 'errands'),
    stop(
      'quick Empty a cart',
      "pan quick start 'Empty a cart'",
      agent('pan-planner', 'Plan quick task 1', 'pan brief pan-planner --quick 1', form('plan --quick 1', PLAN_BLANKS)),
      'pan quick check 1',
      building('Build quick task 1', '--quick 1'),
      'pan quick complete 1',
      'pan commit "docs: quick task 1"',
    ),
    stop(
      'debug No cart crashes',
      'pan debug list',
      "pan debug start 'No cart crashes' --expected 'It costs nothing'",
      agent(
        'pan-debugger',
        'Debug session no-cart-crashes',
        `pan brief pan-debugger --about ${SESSION}`,
        "pan debug similar 'TypeError'",
        writing({ 'none.test.js': testOf('no cart is free', 'total(null)', '0') }),
        "sed -i 's/cart.reduce/(cart ?? []).reduce/' total.js",
        "sed -i '/^## Reproduction/,/^## Elim/{/^## /!d};/^## Reproduction/a - No cart — `none.test.js::no cart is free`' .planning/debug/*.md",
        noting({ root_cause: 'Null has no reduce', fix: 'Take it for empty' }),
        `pan debug check ${SESSION}`,
        "pan commit 'fix: no cart is free' --files total.js none.test.js",
      ),
      `pan debug resolve ${SESSION}`,
      'pan commit "docs: debug session"',
    ),
    stop(
      'focus-auto --category distill',
      `item=${ITEM}`,
      'echo $item > .git/item',
      'pan focus show $item',
      agent('pan-distiller', 'Judge relic in total.js'),
      "sed -i '/relic/d' total.js",
      'pan focus gate $(cat .git/item)',
      'git add --all',
      "git commit -m 'Remove relic'",
    ),
    stop('check --base main', 'pan check --base main'),
    stop(
      'army',
      agent(
        'pan-conductor',
        'Conduct a campaign',
        'pan brief pan-conductor',
        'pan conductor spawn pan-release',
        agent('pan-release', 'Request the merge of this branch', 'pan brief pan-release', 'pan merge request'),
      ),
      'pan conductor status',
    ),
  ],
  checks: [
    file('total.js', { contains: '??', lacks: 'relic' }),
    file('.planning/debug/resolved/no-cart-crashes.md'),
    command('pan merge list', { contains: /Merge errands .* into main/ }),
  ],
});
