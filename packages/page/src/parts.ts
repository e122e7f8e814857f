import { type Content, type Html, html } from './html.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export function section(title: string, body: Content): Html {
  return html`<section id="${idOf(title)}"><h2>${title}</h2>${body}</section>\n`;
}

/** To the section or the `details` of that name on the same page. */
export function link(name: string, label: Content = name): Html {
  return html`<a href="#${idOf(name)}">${label}</a>`;
}

/** The label carries the meaning, so nothing rests on colour. */
export function badge(label: Content, tone: Tone = 'plain'): Html {
  return html`<span class="badge ${tone}">${label}</span>`;
}

export function notice(body: Content, tone: Tone = 'plain'): Html {
  return html`<div class="notice ${tone}">${body}</div>\n`;
}

export function code(text: Content): Html {
  return html`<code>${text}</code>`;
}

export function muted(text: Content): Html {
  return html`<span class="muted">${text}</span>`;
}

/** A smaller line below what came before. */
export function note(text: Content): Content {
  return text && html`<small>${text}</small>`;
}

/** Somebody's own words, with their line breaks. */
export function quote(text: string): Html {
  return html`<blockquote>${text}</blockquote>`;
}

/** A program's output, as it was printed. */
export function output(text: string): Html {
  return html`<pre>${text}</pre>`;
}

const MARKS = { removed: '-', added: '+', same: ' ' };

export function diff(lines: readonly { change: keyof typeof MARKS; text: string }[]): Html {
  return html`<pre>${lines.map(({ change, text }) => html`<span class="${change}">${MARKS[change]} ${text}\n</span>`)}</pre>`;
}

export function list(items: readonly Content[], { indented = false } = {}): Content {
  return (
    items.length > 0 &&
    html`<ul class="list ${indented && 'indented'}">${items.map((item) => html`<li>${item}</li>`)}</ul>`
  );
}

export interface Stat {
  label: Content;
  value: Content;
  note?: Content;
  tone?: Tone;
}

/** A row of headline figures. */
export function stats(figures: readonly Stat[]): Html {
  const figure = ({ label, value, tone = 'plain', ...rest }: Stat): Html =>
    html`<div class="${tone}"><dt>${label}</dt><dd><strong>${value}</strong>${note(rest.note)}</dd></div>`;
  return html`<dl class="stats">${figures.map(figure)}</dl>\n`;
}

/** Labelled parts, one below the other. Those with no content are left out. */
export function fields(parts: Readonly<Record<string, Content>>): Html {
  const filled = Object.entries(parts).filter(([, content]) => String(html`${content}`) !== '');
  return html`<dl class="fields">${filled.map(([label, content]) => html`<dt>${label}</dt><dd>${content}</dd>`)}</dl>`;
}

/** Opens without script. With a `name` it is a card, and a link to that name opens it. */
export function details(summary: Content, body: Content, { open = false, name = '' } = {}): Html {
  const target = name && html` id="${idOf(name)}"`;
  return html`<details${name && html` class="card"`}${open && html` open`}><summary>${summary}</summary><div${target}>${body}</div></details>\n`;
}

/** A bar for a share from 0 to 1. Put the figure beside it. */
export function bar(share: number, tone: Tone = 'plain'): Html {
  const percent = Math.min(Math.max(share || 0, 0), 1) * 100;
  return html`<span class="bar ${tone}" aria-hidden="true"><i style="width:${percent.toFixed(1)}%"></i></span>`;
}

export interface Moment {
  when: Content;
  what: Content;
  tone?: Tone;
}

export function timeline(moments: readonly Moment[]): Html {
  const item = ({ when, what, tone = 'plain' }: Moment): Html =>
    html`<li class="${tone}"><span class="when">${when}</span><div>${what}</div></li>`;
  return html`<ol class="timeline">${moments.map(item)}</ol>`;
}

function idOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}.]+/gu, '-');
}
