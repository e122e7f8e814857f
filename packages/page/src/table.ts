import { type Content, type Html, html } from './html.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): Content;
  /** Set to the right, in figures of one width. */
  numeric?: boolean;
  /** Left out on a narrow screen. */
  minor?: boolean;
  /** Lines the column up with that of another table. */
  width?: `${number}%`;
}

/** Nothing, for no rows. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Content {
  const kind = ({ numeric, minor }: Column<Row>): Content =>
    (numeric || minor) && html` class="${numeric && 'numeric'} ${minor && 'minor'}"`;
  const head = columns.map(
    (column) =>
      html`<th scope="col"${kind(column)}${column.width && html` style="width:${column.width}"`}>${column.title}</th>`,
  );
  const line = (row: Row): Html =>
    html`<tr>${columns.map((column) => html`<td${kind(column)}>${column.cell(row)}</td>`)}</tr>\n`;
  return (
    rows.length > 0 &&
    html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${rows.map(line)}</tbody></table></div>\n`
  );
}
