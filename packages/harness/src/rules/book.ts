import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PanError } from '@pan/store';
import { quotationsIn, quoted } from './behaviours.ts';
import { filesIn, pathOf } from './files.ts';
import { type Sentence, sentencesIn, wordsOf } from './sentences.ts';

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
  text: string;
  sentences: Sentence[];
}

/** Every sentence of a prompt is a rule. No id is written in a prompt, and none depends on a position. */
export function readRules({ prompts, behaviours }: RuleSource): RuleBook {
  const pages = pagesIn(pathOf(prompts));
  const partsOf = (page: Page, parts = new Set([page])): Page[] => {
    for (const { text } of parts)
      for (const other of pages) if (text.includes(`{{include ${other.name}}}`)) parts.add(other);
    return [...parts];
  };
  const included = new Set(pages.flatMap((page) => partsOf(page).slice(1)));
  const wholes = new Map(pages.flatMap((page) => (included.has(page) ? [] : [[page.name, partsOf(page)] as const])));
  const ruleOf = (id: string, page: Page, sentences: Sentence[], isNamed: boolean): Rule => ({
    id,
    file: page.file,
    line: page.text.slice(0, sentences[0]?.start).split('\n').length,
    sentences: sentences.map(({ text }) => text),
    prompts: [...wholes].flatMap(([name, parts]) => (parts.includes(page) ? name : [])),
    isNamed,
  });

  const named = (behaviours ? quotationsIn(pathOf(behaviours)) : []).map(({ id, prompt, quote }) => {
    const page = wholes.get(prompt)?.find(({ sentences }) => quoted(sentences, quote).length > 0);
    if (page) return ruleOf(id, page, quoted(page.sentences, quote), true);
    throw new PanError('invalid_rules', `${id} quotes "${quote}", which ${prompt} does not say.`, {
      fix: 'Quote the rule as it now stands, or take its row out.',
    });
  });
  const isNamed = ({ file }: Page, { text }: Sentence): boolean =>
    named.some((rule) => rule.file === file && rule.sentences.includes(text));
  const others = pages.flatMap((page) =>
    page.sentences.flatMap((one) => (isNamed(page, one) ? [] : ruleOf(idOf(page, one), page, [one], false))),
  );
  return { prompts: [...wholes.keys()], rules: [...named, ...new Map(others.map((rule) => [rule.id, rule])).values()] };
}

/** Files that share a name are told apart by their paths, as in `agents.review`. */
function pagesIn(folder: string): Page[] {
  const files = filesIn(folder, '.md');
  const nameOf = (file: string): string => basename(file.endsWith('/SKILL.md') ? dirname(file) : file, '.md');
  return files.map((file) => {
    const text = readFileSync(join(folder, file), 'utf8');
    const isShared = files.some((other) => other !== file && nameOf(other) === nameOf(file));
    const name = isShared ? file.slice(0, -'.md'.length).replaceAll('/', '.') : nameOf(file);
    return { name, file, text, sentences: sentencesIn(text) };
  });
}

function idOf({ name }: Page, { text }: Sentence): string {
  const digest = hash('sha256', text).slice(0, 4);
  return `${name}/${[...wordsOf(text).slice(0, 4), digest].join('-')}`;
}
