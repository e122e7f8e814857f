import type { RateLimit } from '../host.ts';

const LIMITED =
  /rate.?limit|(usage|session|weekly|hour) limit|hit your .{0,20}limit|too many requests|\b429\b|resource.?exhausted|quota will reset|please retry in/i;
const DELAY = /(?:try again|retry|resets?) (?:in|after) ((?:\d+(?:\.\d+)? ?[a-z]+(?:,? and |,? )?)+)/i;
const CLOCK =
  /(?:try again at|resets(?: at)?) (?:([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?,?(?: (\d{4}))?(?: at)? )?(\d\d?)(?::(\d\d))? ?([ap])m/i;
const UNITS: [RegExp, number][] = [
  [/^(ms|milli)/, 1],
  [/^s/, 1e3],
  [/^m/, 6e4],
  [/^h/, 36e5],
  [/^d/, 864e5],
];

/** What a failure's text says of a rate limit. `known` is what the host said of it in fields of its own. */
export function rateLimitIn(text: string, known?: RateLimit): RateLimit | undefined {
  if (!known && !LIMITED.test(text)) return undefined;
  const resetsAt = known?.resetsAt ?? (afterDelay(text) ?? onTheClock(text))?.toJSON();
  return resetsAt ? { resetsAt } : {};
}

/** Such as "try again in 20s" and "reset after 2h3m". */
function afterDelay(text: string): Date | undefined {
  const parts = [...(DELAY.exec(text)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?([a-z]+)/g)];
  const msOf = (unit = ''): number => UNITS.find(([name]) => name.test(unit))?.[1] ?? 0;
  const delay = parts.reduce((total, [, count, unit]) => total + Number(count) * msOf(unit), 0);
  return delay > 0 ? new Date(Date.now() + delay) : undefined;
}

/** Such as "resets 3pm" and "try again at Jan 5th, 2027 3:04 PM". Hosts print this machine's own time. */
function onTheClock(text: string): Date | undefined {
  const [, month, day, year, hour, minute = 0, half = ''] = CLOCK.exec(text) ?? [];
  if (!hour) return undefined;
  const now = new Date();
  const time = month ? new Date(`${month} ${day}, ${year ?? now.getFullYear()}`) : new Date(now);
  // The seconds are not printed, so the end of the minute is the first time that is sure to be past the reset.
  time.setHours((Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0), Number(minute) + 1, 0, 0);
  if (time < now && !month) time.setDate(time.getDate() + 1);
  if (time < now && month && !year) time.setFullYear(time.getFullYear() + 1);
  return time;
}
