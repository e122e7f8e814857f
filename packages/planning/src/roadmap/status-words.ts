import { undecorated } from '../text/syntax.ts';

const DONE = /^(?:(?:completed?|done|shipped|finished|verified|abgeschlossen|fertig|erledigt)\b|已?完成)/i;

/** Whether a status cell or label says that the work is finished. A count or a date may come first. */
export function saysDone(status: string): boolean {
  return /^\W{0,3}[✅✓✔]/.test(status) || DONE.test(undecorated(status.replace(/\d/g, '')));
}

export type MilestoneStatus = 'shipped' | 'current' | 'planned';

/** What a milestone's heading, list item or `<summary>` says about it. */
export function milestoneStatus(title: string): MilestoneStatus | undefined {
  if (/🚧|🔄|\b(in progress|in arbeit)\b|[(—–-]\s?(current|active)\b|^\W*(current|active)\b|进行中/i.test(title))
    return 'current';
  if (
    /✅|✓|(?<!not )\b(shipped|archived)\b|[(—–-]\s?(completed?|released|done|closed|abgeschlossen)\b(?! [a-z])|已(完成|发布|交付)/i.test(
      title,
    )
  ) {
    return 'shipped';
  }
  return /📋|[(—–-]\s?(planned|future|upcoming)\b|^\W*(planned|future|upcoming)\b/i.test(title) ? 'planned' : undefined;
}
