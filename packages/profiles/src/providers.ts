import { TIERS, type Tier } from './agents.ts';

/** `other` is for hosts whose models depend on the user's account, so that PAN can name none. */
export const PROVIDERS = ['anthropic', 'openai', 'google', 'other'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** The model that the session was started with. */
const INHERIT = 'inherit';

export const MODELS: Record<Provider, Record<Tier, string>> = {
  anthropic: { reasoning: INHERIT, mid: 'sonnet', fast: 'haiku' },
  openai: { reasoning: INHERIT, mid: 'gpt-6.2-sol', fast: 'gpt-6-luna' },
  google: { reasoning: INHERIT, mid: 'flash', fast: 'flash-lite' },
  other: { reasoning: INHERIT, mid: INHERIT, fast: INHERIT },
};

const ALIASES = new Map<string, Tier>([
  [INHERIT, 'reasoning'],
  ['opus', 'reasoning'],
  ['sonnet', 'mid'],
  ['haiku', 'fast'],
]);

/** Undefined for anything else, such as a model's full name. */
export function tierNamed(name: string): Tier | undefined {
  const lower = name.toLowerCase();
  return TIERS.find((tier) => tier === lower) ?? ALIASES.get(lower);
}
