import { readFileSync } from 'node:fs';
import { type Content, Html, html } from './html.ts';

export interface Page {
  title: string;
  /** A small line above the title, such as the project's name. */
  kicker?: Content;
  /** The answer, in a sentence or two. */
  lead?: Content;
  body: Content;
  footer?: Content;
}

/** One file that needs no network and no script, and lets the browser load and run none. */
export function page({ title, kicker, lead, body, footer }: Page): string {
  const styles = new Html(readFileSync(new URL('../assets/page/page.css', import.meta.url), 'utf8'));
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>${styles}</style>
</head>
<body>
<header>${kicker && html`<p class="kicker">${kicker}</p>`}<h1>${title}</h1>${lead && html`<p class="lead">${lead}</p>`}</header>
<main>${body}</main>
${footer && html`<footer>${footer}</footer>`}
</body>
</html>
`);
}
