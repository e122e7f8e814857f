import type { Claims, MutantResult } from '@pan/harness';
import { defineVerb, type VerbContext } from '../../verb.ts';
import { RUN_FLAGS, type RunInput } from './flags.ts';
import { modelFrom, usage } from './model.ts';
import { loadFiles, reported, rootOf, runLoaded } from './running.ts';

const mutantVerb = (files: string[], id: string): string => ['rules', ...files, '--prompt-mutant', id].join(' ');

export const rules = defineVerb({
  name: 'harness rules',
  summary: "Set the prompts and their rules against what the scenarios cover, or run a rule's cases without it",
  args: { files: { arity: 'rest', summary: 'Scenario files, or folders of them (default: here)' } },
  flags: {
    check: { type: 'boolean', summary: 'Fail on a prompt or a rule that no scenario claims' },
    list: { type: 'boolean', summary: 'Show every rule with its id' },
    waive: { type: 'boolean', summary: "Write every unclaimed rule into the product's waivers" },
    'prompt-mutant': { type: 'string', value: 'ID', summary: 'Delete this rule in the package, and run its cases' },
    ...RUN_FLAGS,
  },
  async run({ files, check, list, waive, 'prompt-mutant': id, ...input }, context) {
    if (id !== undefined && (check || list || waive)) {
      throw usage('--prompt-mutant runs one rule.', 'Leave out --check, --list and --waive.');
    }
    if (id !== undefined) return mutate(files, id, input, context);
    const given = Object.keys(RUN_FLAGS).find((flag) => [input[flag as keyof RunInput] ?? []].flat().length > 0);
    if (given) throw usage(`--${given} is for a run, and this starts none.`, 'Add --prompt-mutant with a rule.');

    const { auditClaims, ruleSourceOf, waiveUnclaimed } = await import('@pan/harness');
    const { scenarios } = await loadFiles(files, input, context);
    const source = await ruleSourceOf(scenarios);
    if (waive) await waiveUnclaimed(source, scenarios);
    return { ...auditClaims(source, scenarios), checked: Boolean(check) };
  },
  holds: (result) => result.ok || ('checked' in result && !result.checked),
  async text(result: Claims | MutantResult, { input: { files, list } }) {
    const { claimsText, mutantText } = await import('@pan/harness');
    return 'rule' in result ? mutantText(result, mutantVerb(files, result.rule.id)) : claimsText(result, { list });
  },
});

async function mutate(files: string[], id: string, input: RunInput, context: VerbContext): Promise<MutantResult> {
  const { promptMutant, readRules, ruleSourceOf, weighMutant } = await import('@pan/harness');
  const model = await modelFrom(input, rootOf(context.cwd), context);
  const { scenarios, source } = await loadFiles(files, input, context);
  const mutant = promptMutant(readRules(await ruleSourceOf(scenarios)), id, scenarios, model ? 'paid' : 'scripted');
  const untilDecided = input['until-decided'] ?? (model && !input.repeat && !input.shard);
  const loaded = { scenarios: mutant.scenarios, source, model };
  const matchup = { arms: mutant.arms, verb: mutantVerb(files, id) };
  const log = await runLoaded(loaded, { ...input, 'until-decided': untilDecided }, context, matchup);
  await reported(log, input, context);
  return weighMutant(mutant, log);
}
