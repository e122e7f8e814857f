import type { Reason } from '@pan/gates';
import { type Content, details, html, link, type Moment, muted, note, quote, section, timeline } from '@pan/page';
import { formatBill } from '@pan/usage';
import type { Happening } from '../account/story.ts';
import { clip, duration, labelOf } from '../wording.ts';
import { prose, reasonList } from './reasons.ts';

// A longer story shows only its latest setbacks and its end at first.
const SHOWN_WHOLE = 16;
const SHOWN_SETBACKS = 5;
const SHORT_SAYING = 200;

export function timelineSection(story: readonly Happening[]): Content {
  if (story.length <= SHOWN_WHOLE)
    return story.length > 0 && section('Timeline', timeline(momentsOf(story, reasonList)));
  const setbacks = story.slice(0, -1).filter(({ tone }) => tone === 'bad' || tone === 'warn');
  const shown = [...setbacks.slice(-SHOWN_SETBACKS), ...story.slice(-1)];
  const which =
    setbacks.length > SHOWN_SETBACKS ? `The last ${SHOWN_SETBACKS} of ${setbacks.length} setbacks` : 'Every setback';
  return section('Timeline', [
    note(setbacks.length > 0 ? `${which}, and the end.` : 'Every step went through at its first attempt.'),
    timeline(momentsOf(shown, folded)),
    details(`All ${story.length} steps`, timeline(momentsOf(story, folded))),
  ]);
}

function folded(reasons: readonly Reason[]): Content {
  const [first, ...others] = reasons;
  const more = others.length > 0 && ` And ${others.length} more.`;
  return first && details([clip(first.message, SHORT_SAYING), more], reasonList(reasons));
}

function momentsOf(story: readonly Happening[], explain: typeof reasonList): Moment[] {
  return story.map((happening, index) => momentOf(happening, story[index - 1], explain));
}

function momentOf(happening: Happening, before: Happening | undefined, explain: typeof reasonList): Moment {
  const { at, title, tone, phase, attempt = 1, ms, bill, said, reasons = [] } = happening;
  const isNewDay = before && at.slice(0, 10) !== before.at.slice(0, 10);
  const isNewMinute = at.slice(0, 16) !== before?.at.slice(0, 16);
  const facts = [
    phase && link(labelOf(phase)),
    attempt > 1 && `attempt ${attempt}`,
    ms && duration(ms),
    bill && formatBill(bill),
  ];
  return {
    when: [isNewMinute && at.slice(11, 16), isNewDay && note(at.slice(5, 10))],
    tone,
    what: [
      tone === 'plain' ? title : html`<strong>${title}</strong>`,
      muted(facts.map((fact) => (fact ? html` · ${fact}` : undefined))),
      happening.note && note(prose(happening.note)),
      said && (said.length > SHORT_SAYING ? details(clip(said, SHORT_SAYING / 2), quote(said)) : quote(said)),
      explain(reasons),
    ],
  };
}
