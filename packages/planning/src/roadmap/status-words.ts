const DONE =
  /^[^\p{L}]*(?:(?:completed?|done|shipped|finished|verified|abgeschlossen|fertig|erledigt)\b|已?完成)|^\W{0,3}[✅✓✔]/iu;

/** Whether a status cell or label says that the work is finished. */
export function saysDone(status: string): boolean {
  return DONE.test(status);
}

export type MilestoneStatus = 'shipped' | 'current' | 'planned';

/** What a milestone's heading, list item or `<summary>` says about it. */
export function milestoneStatus(title: string): MilestoneStatus | undefined {
  if (/🚧|🔄|\b(in progress|in arbeit)\b|[(—–-]\s?(current|active)\b|^\W*(current|active)\b|进行中/iu.test(title))
    return 'current';
  if (
    /✅|✓|(?<!not )\b(shipped|archived)\b|[(—–-]\s?(completed?|released|done|closed|abgeschlossen)\b(?! \p{L})|已(完成|发布|交付)/iu.test(
      title,
    )
  ) {
    return 'shipped';
  }
  return /📋|[(—–-]\s?(planned|future|upcoming)\b|^\W*(planned|future|upcoming)\b/iu.test(title)
    ? 'planned'
    : undefined;
}
