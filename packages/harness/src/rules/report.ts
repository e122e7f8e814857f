import { count } from '@pan/page/words';
import { textReport } from '../report/text.ts';
import type { Claims, Standing } from './claims.ts';
import type { MutantResult } from './mutant.ts';

const STANDINGS: Record<Standing, string> = {
  paid: 'have a paid case. Whether they matter is not measured: --prompt-mutant <id> with --upstream does that',
  scripted: 'have only a scripted case, which shows that they reach the model',
  waived: 'are waived: nothing tests them',
  unclaimed: 'are unclaimed',
};

const HOW_TO_CLAIM =
  'Name each under `covers` in a scenario. A rule that needs none can be waived with --waive, and a prompt with a ' +
  'line `<name>: <reason>` among the waivers.';

export function claimsText({ ok, faults, prompts, rules }: Claims, { list = false } = {}): string {
  const counts = Object.entries(STANDINGS).flatMap(([standing, words]) => {
    const { length } = rules.filter((rule) => rule.standing === standing);
    return length > 0 ? `${String(length).padStart(6)} ${words}` : [];
  });
  const covered = prompts.filter(({ scenarios }) => scenarios.length > 0).length;
  const excused = prompts.filter(({ scenarios, reason }) => scenarios.length === 0 && reason);
  const paragraphs = [
    list ? rules.map(({ id, standing, sentences }) => `${id} (${standing})\n  ${sentences.join(' ')}`) : [],
    [
      `${covered} of ${count(prompts.length, 'prompt')} have a scenario.`,
      ...excused.map(({ name, reason }) => `  ${name} has none: ${reason}`),
    ],
    [`Of ${count(rules.length, 'rule')}:`, ...counts],
    faults,
    ok ? [] : [HOW_TO_CLAIM],
  ];
  return paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}

const VERDICTS: Record<MutantResult['verdict'], string> = {
  matters: 'The rule matters: its cases do worse without it.',
  decorative: 'The rule is decorative, as far as its cases can tell: they do as well without it.',
  harmful: 'The rule does harm: its cases do better without it.',
  undecided: 'Whether the rule matters is undecided. More repeats may tell.',
  'not measured': 'Whether the rule matters is not measured, since a script answers the same without it.',
};

/** `verb` is the words after `pan harness` that asked for it. */
export function mutantText({ rule, reached, verdict, paidCases, score }: MutantResult, verb: string): string {
  const { current, deleted } = reached;
  const command = `PAN_HARNESS_API_KEY=<key> pan harness ${verb} --host claude --upstream anthropic --max-usd 20`;
  const next =
    paidCases > 0
      ? `To measure it on ${count(paidCases, 'paid case')}:`
      : 'No paid scenario covers it. Once one does, this measures it:';
  const problems = score.rows.flatMap(({ scenario, arm, problems }) =>
    problems.flatMap(({ status, text }) =>
      arm === 'current' || status !== 'failed' ? `${scenario}, ${arm}: ${text}` : [],
    ),
  );
  return [
    `${rule.id} (${rule.file}:${rule.line})\n  ${rule.sentences.join(' ')}`,
    ...(verdict === 'not measured' ? problems : [textReport(score)]),
    `It reached the model in ${current.count} of ${count(current.of, 'trial')}, and in ${deleted.count} of ${deleted.of} once deleted.`,
    verdict === 'not measured' ? `${VERDICTS[verdict]} ${next}\n  ${command}` : VERDICTS[verdict],
  ].join('\n\n');
}
