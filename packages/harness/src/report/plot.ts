import { type Html, html, type Tone } from '@pan/page';
import type { Estimate } from '../stats/index.ts';

export interface Axis {
  from: number;
  to: number;
  /** Where to draw a line that the interval has to clear. */
  mark?: number | undefined;
}

/** An estimate as a dot on its interval. Put the figures beside it. */
export function plot({ value, low, high }: Estimate, { from, to, mark }: Axis, tone: Tone): Html {
  const x = (at: number): string => `${(4 + (92 * (at - from)) / (to - from)).toFixed(1)}%`;
  const colour = `var(--${tone === 'plain' ? 'accent' : tone})`;
  const tick = (at: number): Html => html`<line x1="${x(at)}" x2="${x(at)}" y1="5" y2="13" stroke="var(--line)"/>`;
  const target =
    mark !== undefined &&
    html`<line x1="${x(mark)}" x2="${x(mark)}" y1="0" y2="18" stroke="var(--muted)" stroke-dasharray="2 2"/>`;
  return html`<svg width="100%" height="18" style="vertical-align:middle;min-width:6rem;max-width:14rem" aria-hidden="true">
<line x1="${x(from)}" x2="${x(to)}" y1="9" y2="9" stroke="var(--line)"/>${[from, (from + to) / 2, to].map(tick)}${target}
<line x1="${x(low)}" x2="${x(high)}" y1="9" y2="9" stroke="${colour}" stroke-width="6" stroke-linecap="round" opacity="0.4"/>
<circle cx="${x(value)}" cy="9" r="4.5" fill="${colour}"/></svg>`;
}
