import { PanError } from '@pan/store';
import { libraries } from '../libraries.ts';
import { checkSize, LIMITS, tooLarge } from '../limits.ts';
import { Field } from './field.ts';
import { withoutBom } from './outline.ts';

export interface Document {
  /** The frontmatter. Without any, every key of it is absent. */
  fields: Field;
  body: string;
  /** The line on which the body starts. */
  bodyLine: number;
}

const OPENING = /^\s*(?:<!--(?:(?!-->).)*-->\s*)?---[ \t]*\n/s;
const TOO_DEEP = new RegExp(
  `^ {${LIMITS.nesting * 4}}|(?:[[{]\\s*){${LIMITS.nesting}}|(?:[-?] ){${LIMITS.nesting}}`,
  'm',
);

/** Splits a file at its frontmatter. The body is not parsed: a plan's is not Markdown, and few readers need it. */
export function parseDocument(source: string, file: string): Document {
  checkSize(source.length, file);
  const text = withoutBom(source).replace(/\r\n?/g, '\n');
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return { fields: Field.absent, body: text, bodyLine: 1 };

  const above = countLines(opening);
  const closing = /^---[ \t]*$\n?/m.exec(text.slice(opening.length));
  if (!closing) throw unreadable('it opens with --- and is never closed', 'End it with a line of ---.', file, above);
  // Text that was copied from a page has no-break spaces, which YAML takes for letters.
  const yaml = text.slice(opening.length, opening.length + closing.index).replaceAll('\u00A0', ' ');
  return {
    fields: parseFields(yaml, file, above),
    body: text.slice(opening.length + closing.index + closing[0].length),
    bodyLine: above + countLines(yaml) + 2,
  };
}

function parseFields(yaml: string, file: string, above: number): Field {
  if (yaml.length > LIMITS.frontmatterBytes) {
    throw tooLarge(`the frontmatter is over the limit of ${LIMITS.frontmatterBytes / 1024} KB`, file, above);
  }
  if (TOO_DEEP.test(yaml)) throw tooLarge(`the frontmatter is nested more than ${LIMITS.nesting} deep`, file, above);
  const { LineCounter, isMap, parseDocument, visit } = libraries.yaml();
  const lineCounter = new LineCounter();
  // The failsafe schema keeps every scalar as text, so that `03` and `4.10` are not read as numbers.
  const document = parseDocument(yaml, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => above + lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const fix =
      "Correct the YAML. A value that holds a colon, a quote or a backslash, or starts with @ or `, needs 'single quotes'.";
    throw unreadable(error.message, fix, file, lineAt(error.pos[0]), error);
  }
  if (document.contents !== null && !isMap(document.contents)) {
    throw unreadable('it is not a list of keys and values', 'Write each line as `key: value`.', file, above + 1);
  }
  let aliases = 0;
  if (yaml.includes('*')) visit(document, { Alias: () => void aliases++ });
  if (aliases > LIMITS.aliases) throw tooLarge(`the frontmatter has more than ${LIMITS.aliases} aliases`, file, above);
  return new Field(document.contents, { yaml, document, lineAt });
}

function unreadable(why: string, fix: string, file: string, line: number, cause?: unknown): PanError {
  const message = `The frontmatter of ${file} cannot be read at line ${line}: ${why}.`;
  return new PanError('invalid_frontmatter', message, { fix, file, line, cause });
}

function countLines(text: string): number {
  return text.split('\n').length - 1;
}
