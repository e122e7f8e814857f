import { hash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { PanError } from '@pan/store';
import { groupBy } from '@pan/usage';
import { quotationsIn, quoted } from './behaviours.ts';
import { filesIn, pathOf, readSmall } from './files.ts';
import { type Sentence, sentencesIn, wordsOf } from './sentences.ts';

const MARKDOWN = /\.md$/i;

/** Where a product's prompts are written, and what is on record about their rules. */
export interface RuleSource {
  prompts: string | URL;
  /** A folder of `<prompt>.yaml` lists. A row's `behaviour` names the rule that its `rule` quotes. */
  behaviours?: string | URL;
  /** A text file of what no scenario has to claim: a rule's id, or `<prompt>: <reason>`, on each line. */
  waivers?: string | URL;
}

export interface Rule {
  id: string;
  /** Among the prompts. */
  file: string;
  line: number;
  sentences: string[];
  /** The commands and agents that are given it. */
  prompts: string[];
  /** Its id comes from a behaviour, and so outlasts a change to its own words too. */
  isNamed: boolean;
}

export interface RuleBook {
  /** The names of the commands and agents: every file that no other includes. */
  prompts: string[];
  rules: Rule[];
}

interface Page {
  name: string;
  file: string;
  /** The names of the pages that it takes in. */
  includes: string[];
  sentences: Sentence[];
}

/** Every sentence of a prompt is a rule. No id is written in a prompt, and none depends on a position. */
export function readRules({ prompts, behaviours }: RuleSource): RuleBook {
  const pages = pagesIn(pathOf(prompts));
  const wholes = wholesOf(pages);
  const uses = groupBy(
    [...wholes].flatMap(([name, parts]) => parts.map(({ file }) => ({ name, file }))),
    ({ file }) => file,
  );
  const ruleOf = (id: string, { file }: Page, sentences: Sentence[], isNamed: boolean): Rule => ({
    id,
    file,
    line: sentences[0]?.line ?? 1,
    sentences: sentences.map(({ text }) => text),
    prompts: uses.get(file)?.map(({ name }) => name) ?? [],
    isNamed,
  });

  const named = (behaviours ? quotationsIn(pathOf(behaviours)) : []).map(({ id, prompt, quote }) => {
    const page = wholes.get(prompt)?.find(({ sentences }) => quoted(sentences, quote).length > 0);
    if (page) return ruleOf(id, page, quoted(page.sentences, quote), true);
    throw new PanError('invalid_rules', `${id} quotes "${quote}", which ${prompt} does not say.`, {
      fix: 'Quote the rule as it now stands, or take its row out.',
    });
  });
  const taken = new Set(named.flatMap(({ file, sentences }) => sentences.map((text) => `${file} ${text}`)));
  const others = pages.flatMap((page) =>
    page.sentences
      .filter(({ text }) => !taken.has(`${page.file} ${text}`))
      .map((one) => ruleOf(idOf(page, one), page, [one], false)),
  );
  return { prompts: [...wholes.keys()], rules: [...named, ...new Map(others.map((rule) => [rule.id, rule])).values()] };
}

/** Files that share a name are told apart by their paths, as in `agents.review`. */
function pagesIn(folder: string): Page[] {
  const files = filesIn(folder, MARKDOWN);
  const stemOf = (file: string): string => file.replace(MARKDOWN, '');
  const nameOf = (file: string): string => basename(file.endsWith('/SKILL.md') ? dirname(file) : stemOf(file));
  const byName = groupBy(files, nameOf);
  return files.map((file) => {
    const text = readSmall(join(folder, file));
    const name = byName.get(nameOf(file))?.length === 1 ? nameOf(file) : stemOf(file).replaceAll('/', '.');
    const includes = Array.from(text.matchAll(/\{\{include ([^{}]+)\}\}/g), ([, included = '']) => included);
    return { name, file, includes, sentences: sentencesIn(text) };
  });
}

/** Each page that no other includes, with itself and all that it takes in. */
function wholesOf(pages: Page[]): Map<string, Page[]> {
  const byName = groupBy(pages, ({ name }) => name);
  const partsOf = (page: Page): Page[] => {
    const parts = new Set([page]);
    for (const { includes } of parts)
      for (const part of includes.flatMap((name) => byName.get(name) ?? [])) parts.add(part);
    return [...parts];
  };
  const included = new Set(pages.flatMap((page) => partsOf(page).slice(1)));
  return new Map(pages.filter((page) => !included.has(page)).map((page) => [page.name, partsOf(page)]));
}

function idOf({ name }: Page, { text }: Sentence): string {
  const digest = hash('sha256', text).slice(0, 4);
  return `${name}/${[...wordsOf(text).slice(0, 4), digest].join('-')}`;
}
