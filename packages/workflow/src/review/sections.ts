import type { Phase, Planning } from '@pan/planning';
import type { Section } from '../briefs/assignment.ts';
import { decisions, list, slice, standards } from '../briefs/sections.ts';
import { type Hunk, inOrderOf } from './hunks.ts';
import type { ReviewedPlan, Scope } from './scope.ts';

const MAX_DIFF = 300_000;

/** What a phase was meant to do. */
export function intentSections(planning: Planning, phase: Phase, scope: Scope): Section[] {
  return [
    slice(planning, phase),
    ...decisions(planning, phase),
    ...standards(planning),
    ...scope.plans.map((plan) => ({ title: `Plan ${plan.id}`, text: planText(plan) })),
    list(
      "The executors' concerns",
      scope.concerns.map(({ plan, text }) => `${plan}: ${text}`),
    ),
  ];
}

/** What it did, in the order of one pass. */
export function changeSections(scope: Scope, pass: number, seed: number): Section[] {
  const unlisted = new Set(scope.unlisted);
  const files = scope.files.map(({ path, status, old_path, not_shown }) =>
    [
      `${path}: ${status}${old_path ? ` from ${old_path}` : ''}`,
      unlisted.has(path) && 'no summary lists it',
      not_shown && `not shown (${not_shown})`,
    ]
      .filter(Boolean)
      .join('; '),
  );
  const [shown, rest]: [Hunk[], Hunk[]] = [[], []];
  let room = MAX_DIFF;
  for (const hunk of inOrderOf(pass, seed, scope.hunks)) {
    const fits = hunk.text.length <= room;
    if (fits) room -= hunk.text.length;
    (fits ? shown : rest).push(hunk);
  }
  return [
    list('Changed files', files),
    { title: 'The diff', text: shown.map(({ file, text }) => `=== ${file}\n${text}`).join('\n\n') },
    list(
      'Changes that did not fit: read them in their files',
      rest.map(({ file, line }) => `${file}, from line ${line}`),
    ),
  ];
}

function planText({ objective, must_haves, review_focus }: ReviewedPlan): string {
  const items = (title: string, lines: string[]): string | false =>
    lines.length > 0 && [`${title}:`, ...lines.map((line) => `- ${line}`)].join('\n');
  const truths = must_haves.truths.map(({ text, test }) => (test ? `${text} (${test})` : text));
  return [
    objective,
    items('Must be true', truths),
    items('Must exist', [...must_haves.artifacts, ...must_haves.key_links]),
    items('Review Focus', review_focus),
  ]
    .filter(Boolean)
    .join('\n\n');
}
