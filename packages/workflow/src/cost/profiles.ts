import { hostNamed, hosts } from '@pan/adapters';
import { AGENTS, PROFILES, type Profile, resolveModel } from '@pan/profiles';
import { type Bill, type CostLedger, groupBy, MAIN, type Row } from '@pan/usage';

export interface ProfileCost extends Pick<Bill, 'usd' | 'unpriced'> {
  profile: Profile;
  current: boolean;
}

/** What the recorded tokens would have cost on each profile's models. Other models would not use the same tokens. */
export function compareProfiles(
  ledger: CostLedger,
  rows: readonly Row[],
  config: Record<string, unknown>,
): ProfileCost[] {
  const sessions = groupBy(rows, ({ session }) => session);
  const modelFor = (row: Row, profile: Profile): string => {
    if (!AGENTS.has(row.agent)) return row.model;
    const provider = hosts.some(({ name }) => name === row.host) ? hostNamed(row.host).provider : 'other';
    const { model } = resolveModel(row.agent, { config: { ...config, model_profile: profile }, provider });
    return model === 'inherit' ? (sessions.get(row.session)?.find(({ agent }) => agent === MAIN) ?? row).model : model;
  };
  const current = resolveModel('pan-executor', { config }).profile;
  return PROFILES.map((profile) => {
    const usage = rows.map((row) => {
      const model = modelFor(row, profile);
      return { ...row, model, requests: 0, usd: model === row.model ? row.usd : undefined };
    });
    const { usd, unpriced } = ledger.price(usage);
    return { profile, current: profile === current, usd, unpriced };
  });
}
