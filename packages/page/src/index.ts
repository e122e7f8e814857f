export { type Content, type Html, html } from './html.ts';
export { type Inline, type Markdown, md, mdTable } from './markdown.ts';
export { type Page, page } from './page.ts';
export * from './parts.ts';
export { type Column, table } from './table.ts';
