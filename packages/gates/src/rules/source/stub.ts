import { groupBy } from '../../group-by.ts';
import { cancel } from '../../integrity/cancel.ts';
import type { Diff, Sighting } from '../../integrity/diff.ts';
import { defineRule } from '../../integrity/rule.ts';
import type { Intent } from '../../intent.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf } from '../../syntax/structure.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';
import { isAbstract } from './abstract-method.ts';
import { EMPTY_FUNCTIONS } from './empty-function.ts';
import { confessedIn, functionAt, PRETENCE, thrownIn, UNFINISHED } from './stub-signs.ts';

export const stub = defineRule({
  id: 'stub',
  summary: 'A function is a placeholder: it throws "not implemented", returns a constant under a to-do, or is empty.',
  level: 'always',
  code: 'stub_found',
  fix: 'Write the behaviour, or say in its body why it does nothing. If it belongs to a later phase, give its text under `contains` in an artifact of the plan.',
  async check(diff) {
    const marked = await placeholders(diff);
    const [empty] = cancel(
      await diff.introduced(EMPTY_FUNCTIONS),
      marked,
      ({ after }) => `${after?.file.path}:${after?.line}`,
    );
    return [...marked, ...empty];
  },
});

/** Work to a plan is held to more, since a plan can declare what it leaves for later. */
function placeholders(diff: Diff): Promise<Sighting[]> {
  const isPlanned = diff.intent !== undefined;
  return diff.introduced({
    in: isProduct,
    hint: /\b(todo|fixme|tbd|wip|stub|placeholder|implement me|coming soon|hard-?coded for now)\b|not[ _]?(yet )?implemented|(un|be )implemented|(dummy|fake|real|actual) implementation|(implementation|logic) (goes here|to follow|pending)|implement(ed)? (this )?later|\bfor now\b|\bin (a real|the real|production)\b/i,
    async find({ root }) {
      const signs = root.search(
        new RegExp(`${UNFINISHED.source}|${PRETENCE.source}|implement|logic (goes|to|pend)|hard-?coded`, 'i'),
      );
      const found = [...groupBy(signs, functionAt)].flatMap(([fn, own]) => {
        if (!fn || isInFileTest(fn)) return [];
        const sign = thrownIn(fn, own, isPlanned) ?? confessedIn(fn, own, isPlanned);
        return sign && !isDeclared(fn, diff.intent) ? [{ fn, sign }] : [];
      });
      const abstract = await Promise.all(found.map(({ fn, sign }) => isAbstract(fn, sign, diff.head)));
      return found
        .filter((_, index) => !abstract[index])
        .map(({ fn, sign }) => {
          const name =
            nameOf(fn) || (/^(name|member)$/.test(fn.parent?.parts[0]?.kind ?? '') ? fn.parent?.parts[0]?.text : '');
          return {
            key: sign.code || sign.text,
            message: `${name ? quote(name) : 'A function'} is a placeholder: ${quote(sign)}.`,
            after: fn,
          };
        });
    },
  });
}

function isDeclared(fn: Node, intent: Intent | undefined): boolean {
  const artifacts = intent?.plans.flatMap((plan) => plan.artifacts) ?? [];
  return artifacts.some(
    ({ path, contains = '' }) => path === fn.file.path && UNFINISHED.test(contains) && fn.text.includes(contains),
  );
}
