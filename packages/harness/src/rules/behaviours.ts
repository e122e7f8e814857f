import { basename, extname, join } from 'node:path';
import { PanError } from '@pan/store';
import { parse } from 'yaml';
import { messageOf } from '../outcomes.ts';
import { repeatedId } from '../repeated-id.ts';
import { filesIn, readSmall } from './files.ts';
import { oneLine, type Sentence, wordsOf } from './sentences.ts';

interface Quotation {
  id: string;
  prompt: string;
  quote: string;
}

interface Row {
  behaviour: string;
  rule?: string;
  /** The prompt that says it, if that is not the table's own. */
  in?: string;
}

/** A rule's id is its table's name and the first clause of its behaviour. */
export function quotationsIn(folder: string): Quotation[] {
  return filesIn(folder, /\.ya?ml$/i).flatMap((file) => {
    const owner = basename(file, extname(file));
    try {
      return quotationsOf(owner, parse(readSmall(join(folder, file))) ?? []);
    } catch (cause) {
      throw new PanError('invalid_rules', `${join(folder, file)} cannot be used. ${messageOf(cause)}`, {
        fix: 'Write a list of rows, each with a `behaviour` that begins like no other, and a `rule` that quotes the prompt.',
        cause,
      });
    }
  });
}

function quotationsOf(owner: string, rows: Row[]): Quotation[] {
  if (!Array.isArray(rows) || rows.some((row) => typeof row?.behaviour !== 'string')) {
    throw new Error('It is not a list of behaviours.');
  }
  const found = rows.flatMap(({ behaviour, rule, in: prompt = owner }) => {
    const id = `${owner}/${wordsOf(behaviour.replace(/[,:;].*/s, '')).join('-')}`;
    return rule ? { id, prompt, quote: oneLine(String(rule)) } : [];
  });
  const twin = repeatedId(found);
  if (twin) throw new Error(`Two rules have the id ${twin}.`);
  return found;
}

/** The sentences that a quotation runs through. */
export function quoted(sentences: Sentence[], quote: string): Sentence[] {
  const start = sentences
    .map(({ text }) => text)
    .join(' ')
    .indexOf(quote);
  let end = -1;
  return sentences.filter(({ text }) => {
    end += text.length + 1;
    return start >= 0 && end > start && end - text.length < start + quote.length;
  });
}
