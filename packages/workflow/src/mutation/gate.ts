import { findingsIn, type LedgerEvent } from '@pan/findings';
import type { Gate, GateContext, Outcome } from '@pan/gates';
import type { MutationGateOptions } from '@pan/gates/mutation';
import type { Config } from '@pan/planning';

/** The name under which survivors go on the ledger. */
export const MUTATOR = 'mutate';

/** The mutation gate as a configuration sets it up. Nothing of it is loaded until it runs. */
export function mutationGate(
  { workflow }: Config,
  options: MutationGateOptions,
  ledger: readonly LedgerEvent[] = [],
): Gate {
  return {
    name: 'mutation',
    async run(context) {
      const { mutation } = await import('@pan/gates/mutation');
      const disposed = findingsIn(ledger).filter(({ agents, disposition }) => agents.includes(MUTATOR) && disposition);
      return mutation({
        ...options,
        mode: options.mode ?? (workflow.mutation_gate === 'gate' ? 'gate' : 'report'),
        budgetMs: options.budgetMs ?? workflow.mutation_budget * 1000,
        sample: options.sample ?? workflow.mutation_sample,
        dismissed: new Set(disposed.flatMap(({ key }) => key ?? [])),
      }).run(context);
    },
  };
}

/** Adds the mutation gate to others. It waits for their `tests` gate, which still runs once. */
export function withMutation(gates: readonly Gate[], create: (options: MutationGateOptions) => Gate): Gate[] {
  const original = gates.find(({ name }) => name === 'tests');
  if (!original) return [...gates, create({})];
  let outcome: Promise<Outcome> | undefined;
  const tests = (context: GateContext): Promise<Outcome> => {
    outcome ??= Promise.resolve(original.run(context));
    return outcome;
  };
  return [...gates.map((gate) => (gate === original ? { ...gate, run: tests } : gate)), create({ tests })];
}
