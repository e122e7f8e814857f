export interface Learning {
  /** That of its pattern. */
  id: string;
  summary: string;
  rule: string;
  /** The agents whose briefs carry it. */
  agents: string[];
  /** Each is `path` or `path#symbol`. */
  cites: string[];
  evidence: string;
  promoted_at: string;
}

const OPENING = /^(?=## )/m;
const TITLE = /^## (P-\w+):?(.*)/;

/** A topic's file has a section for each learning. One that lost its rule in an edit is no learning. */
export function learningsIn(text: string): Learning[] {
  return text.split(OPENING).flatMap((section) => {
    const [, id, summary = ''] = TITLE.exec(section) ?? [];
    const field = (name: string): string =>
      new RegExp(`^\\*\\*${name}:\\*\\*(.*(?:\\r?\\n(?!\\*\\*).*\\S.*)*)`, 'm')
        .exec(section)?.[1]
        ?.replace(/\s+/g, ' ')
        .trim() ?? '';
    const [rule, agents] = [field('Rule'), field('Applies to').match(/[\w-]+/g) ?? []];
    if (!id || !rule) return [];
    const cites = field('Cites').split(/ ?, ?/).filter(Boolean);
    return {
      id,
      summary: summary.trim(),
      rule,
      agents,
      cites,
      evidence: field('Evidence'),
      promoted_at: field('Promoted'),
    };
  });
}

export function withLearning(text: string | undefined, topic: string, learning: Learning): string {
  const { id, summary, rule, agents, cites, evidence, promoted_at } = learning;
  const fields = {
    Rule: rule,
    'Applies to': agents.join(', '),
    Cites: cites.join(', '),
    Evidence: evidence,
    Promoted: promoted_at,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `**${name}:** ${value}` : []));
  return `${[text?.trimEnd() || `# ${topic}`, `## ${id}: ${summary}`, ...lines].join('\n\n')}\n`;
}

/** Undefined if nothing but the title is left. */
export function withoutLearning(text: string, id: string): string | undefined {
  const rest = text.split(OPENING).filter((section) => TITLE.exec(section)?.[1] !== id);
  const kept = rest.join('').trimEnd();
  return /^(?:# .*)?$/.test(kept) ? undefined : `${kept}\n`;
}
