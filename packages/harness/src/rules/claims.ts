import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PanError, writeAtomic } from '@pan/store';
import { groupBy } from '@pan/usage';
import type { Scenario } from '../scenario.ts';
import { type Rule, type RuleSource, readRules } from './book.ts';
import { pathOf } from './files.ts';

type Claimant = Pick<Scenario, 'id' | 'covers' | 'paid'>;

/** `paid`: a real model can show whether it matters. `scripted`: it is only shown to reach the model. */
export type Standing = 'paid' | 'scripted' | 'waived' | 'unclaimed';

export interface Claims {
  ok: boolean;
  faults: string[];
  prompts: { name: string; scenarios: string[]; reason?: string | undefined }[];
  rules: (Rule & { standing: Standing; scenarios: string[] })[];
}

/** That of the first product that has prompts. One that names no `rules` is read as it is shipped. */
export async function ruleSourceOf(scenarios: readonly Scenario[]): Promise<RuleSource> {
  const products = scenarios.flatMap(({ product }) => product ?? []);
  const product = products.find(({ rules }) => rules) ?? products.find(({ prompts }) => prompts !== undefined);
  if (product) return product.rules ?? { prompts: join(await product.fetch(), product.prompts ?? '') };
  throw new PanError('invalid_rules', 'No scenario has a product with prompts.', {
    fix: 'Name their folder under `prompts` in the product.',
  });
}

/** Sets what the scenarios cover against the prompts and their rules. To cover a prompt claims none of its rules. */
export function auditClaims(source: RuleSource, scenarios: readonly Claimant[]): Claims {
  const book = readRules(source);
  const waivers = waiversIn(source);
  const claims = groupBy(
    scenarios.flatMap((scenario) => [...new Set(scenario.covers)].map((id) => ({ id, scenario }))),
    ({ id }) => id,
  );
  const claiming = (id: string): Claimant[] => claims.get(id)?.map(({ scenario }) => scenario) ?? [];
  const idsOf = (claimants: Claimant[]): string[] => claimants.map(({ id }) => id);

  const prompts = book.prompts.map((name) => ({ name, scenarios: idsOf(claiming(name)), reason: waivers.get(name) }));
  const rules = book.rules.map((rule) => {
    const claimants = claiming(rule.id);
    const tier = claimants.some(({ paid }) => paid) ? 'paid' : claimants.length > 0 && 'scripted';
    const standing: Standing = tier || (waivers.has(rule.id) ? 'waived' : 'unclaimed');
    return { ...rule, standing, scenarios: idsOf(claimants) };
  });
  const known = new Set([...book.prompts, ...rules.map(({ id }) => id)]);
  const unknown = [...claims.keys()].filter((id) => !known.has(id));
  const faults = [
    ...prompts.flatMap(({ name, scenarios, reason }) =>
      scenarios.length > 0 || reason ? [] : `${name} has no scenario, and no reason why not.`,
    ),
    ...rules.flatMap(({ id, file, line, standing }) =>
      standing === 'unclaimed' ? `${id} (${file}:${line}) is a rule that no scenario claims.` : [],
    ),
    ...unknown.map((id) => `${claiming(id)[0]?.id} covers ${id}, which is no prompt and no rule.`),
  ];
  return { ok: faults.length === 0, faults, prompts, rules };
}

/** Writes the waivers anew: the rules that nothing claims, and the reasons that prompts have. */
export async function waiveUnclaimed(source: RuleSource, scenarios: readonly Claimant[]): Promise<void> {
  if (!source.waivers) {
    throw new PanError('invalid_rules', 'The product has no file for waivers.', {
      fix: 'Name one under `rules: { prompts, waivers }` in the product.',
    });
  }
  const { prompts, rules } = auditClaims(source, scenarios);
  const lines = [
    ...linesOf(source).filter((line) => line.startsWith('#')),
    ...prompts.flatMap(({ name, reason }) => (reason ? `${name}: ${reason}` : [])),
    ...rules.flatMap(({ id, scenarios }) => (scenarios.length === 0 ? id : [])).sort(),
  ];
  await writeAtomic(pathOf(source.waivers), `${lines.join('\n')}\n`);
}

function linesOf({ waivers }: RuleSource): string[] {
  const text = waivers && existsSync(waivers) ? readFileSync(waivers, 'utf8') : '';
  return text.split('\n').map((line) => line.trim());
}

function waiversIn(source: RuleSource): Map<string, string | undefined> {
  return new Map(linesOf(source).map((line) => line.split(/\s*:\s*(.*)/, 2) as [string, string | undefined]));
}
