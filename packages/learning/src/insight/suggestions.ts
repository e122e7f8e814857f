import { parseDocument } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Place } from './place.ts';

/** What the optimizer makes of a pattern. */
export interface Suggestion {
  pattern: string;
  /** Who should have read it. */
  agent: string;
  rule: string;
  cites: string[];
  /** Where a person could remove the cause. */
  fix_in: string | null;
}

export const SUGGESTIONS_FORM = `---
suggestions:
  - pattern: '<its id>'
    agent: '<the agent that could have avoided it>'
    rule: '<what to do, and why>'
    cites: ['<path or path#symbol, if the rule is about code of this project>']
    fix_in: '<the file, setting or prompt in which a person could remove the cause>'
---

<The patterns that you passed over, and why.>`;

export function suggestionsFile({ output }: Place): string {
  return `${output}/suggestions.md`;
}

export function suggestionsIn(place: Place): Suggestion[] {
  const { disk } = place.planning;
  const file = suggestionsFile(place);
  if (!disk.exists(file)) return [];
  const list = parseDocument(disk.read(file), file).fields.get('suggestions');
  const unfit = (what: string, line?: number): PanError =>
    new PanError('bad_suggestion', what, { fix: 'Follow the form in `pan brief pan-optimizer`.', file, line });
  if (!list.present) throw unfit('Its frontmatter has no list of suggestions.');
  return list.items.map((item) => {
    const needed = (key: string): string => {
      const { text } = item.get(key);
      if (text === undefined) throw unfit(`A suggestion has no ${key}.`, item.line);
      return text;
    };
    return {
      pattern: needed('pattern'),
      agent: needed('agent'),
      rule: needed('rule'),
      cites: item.get('cites').texts,
      fix_in: item.get('fix_in').text ?? null,
    };
  });
}

/** `pan learn` asks no model, so it suggests nothing. */
export function howToSuggest({ experiment }: Place): string {
  const command = `/pan:learn${experiment ? ` --experiment ${experiment}` : ''}`;
  return `PAN's learn command in a session of your host (\`${command}\` in Claude Code)`;
}
