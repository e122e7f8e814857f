import { command, file } from '@pan/harness';
import { writing } from '../product.mjs';
import { CODE, PLANNING } from './cart.mjs';
import { agent, defineTour, stop } from './tour.mjs';

const TRIAL = '01-with-filter';

export const upkeep = defineTour({
  id: 'around-the-roadmap',
  seed: { ...CODE, ...PLANNING },
  stops: [
    stop('status', 'pan status'),
    stop('help', 'pan next'),
    stop('add-phase Count the cart', 'pan roadmap analyze', "pan phase add 'Size' --goal 'A cart knows its size'"),
    stop('insert-phase 1 Undo', "pan phase insert 1 'Undo' --goal 'Clearing can be undone'"),
    stop('remove-phase 2', 'pan roadmap get-phase 2', 'pan preview phases', 'pan phase remove 2'),
    stop('todo add Round prices', "pan todo add 'Round prices' --area cart", 'pan list-todos cart'),
    stop('settings --profile budget', 'pan estimate-cost', 'pan config-set model_profile budget'),
    stop('pause', "pan pause --next 'Plan the undo' --note 'Slice was enough'", "pan commit 'docs: pause'"),
    stop('resume', "pan resume | grep 'Plan the undo'", 'pan resume --clear'),
    stop('progress', 'pan state snapshot', 'pan next --json'),
    stop('health', 'pan health'),
    stop('focus-docs', 'pan doc-lint README.md'),
    stop('patches', 'test ! -e .claude/pan-local-patches'),
    stop(
      'map-codebase',
      'pan codebase estimate-size',
      agent(
        'pan-document_code',
        'Map the codebase, focus all',
        'pan brief pan-document_code --about all',
        'pan codebase analyze-imports',
        writing({ '.planning/codebase/structure.md': 'The sum is in `total.js`.' }),
      ),
      'pan doc-lint .planning/codebase',
      "pan commit 'docs: map the codebase' --files .planning/codebase",
    ),
    stop(
      'knowledge Can a cart be emptied?',
      agent('pan-knowledge', 'Answer: Can a cart', "pan knowledge ask 'Can a cart be emptied?' | grep roadmap.md"),
      "pan state add-decision --summary 'Carts are arrays' --rationale 'They are small'",
    ),
    stop(
      'focus-design Vouchers',
      agent('pan-designer', 'Design the feature: Vouchers', 'pan brief pan-designer --about Vouchers'),
      agent(
        'pan-design-checker',
        'Check the design of the feature: Vouchers',
        'pan brief pan-design-checker --about Vouchers',
      ),
    ),
    stop(
      'what-if 1 With filter',
      "pan whatif prepare 1 'With filter'",
      agent(
        'pan-counterfactual',
        'Try phase 1 this way: With filter',
        'pan brief pan-counterfactual --phase 1',
        writing({
          [`.planning/counterfactuals/trees/${TRIAL}/clear.js`]:
            'export const clear = (cart) => cart.filter(() => false);',
          [`.planning/counterfactuals/${TRIAL}.md`]: 'Keep the plan.',
        }),
      ),
      `pan whatif report ${TRIAL}`,
      `pan whatif cleanup ${TRIAL}`,
    ),
    stop(
      'experiment new lint',
      'echo A linter for Markdown > "$HOME/idea.md"',
      'pan experiment new lint --idea "$HOME/idea.md"',
      'pan experiment status lint',
      agent(
        'pan-experiment-runner',
        'Report on the experiment in',
        'pan brief pan-experiment-runner --about "$HOME/pan-experiments/lint"',
      ),
      'pan experiment list | grep lint',
    ),
    stop('cost', 'pan cost report --by command | grep what-if', 'pan usage'),
  ],
  checks: [
    file('.planning/roadmap.md', { contains: 'Phase 1.1: Undo', lacks: 'Size' }),
    file('.planning/state.md', { contains: 'Carts are arrays' }),
    command('pan list-todos', { contains: 'Round prices' }),
    command('pan config-get model_profile', { contains: 'budget' }),
    command('git log --all --format= --name-only', { contains: ['clear.js', 'structure.md'] }),
    file('clear.js', { exists: false }),
  ],
});
