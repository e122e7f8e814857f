/** From cheapest to strongest. */
export const TIERS = ['fast', 'mid', 'reasoning'] as const;
export const EFFORTS = ['low', 'medium', 'high', 'xhigh'] as const;
export const PROFILES = ['quality', 'balanced', 'budget'] as const;

export type Tier = (typeof TIERS)[number];
export type Effort = (typeof EFFORTS)[number];
export type Profile = (typeof PROFILES)[number];

export interface AgentDefaults extends Record<Profile, Tier> {
  effort: Effort;
}

const row = (balanced: Tier, budget: Tier, effort: Effort): AgentDefaults => ({
  quality: 'reasoning',
  balanced,
  budget,
  effort,
});

/** Each agent's tier under each profile, and its effort. */
export const AGENTS: ReadonlyMap<string, AgentDefaults> = new Map([
  ['pan-planner', row('reasoning', 'mid', 'xhigh')],
  ['pan-roadmapper', row('reasoning', 'mid', 'high')],
  ['pan-executor', row('reasoning', 'mid', 'high')],
  ['pan-designer', row('reasoning', 'mid', 'xhigh')],
  ['pan-design-checker', row('reasoning', 'fast', 'xhigh')],
  ['pan-phase-researcher', row('mid', 'fast', 'medium')],
  ['pan-project-researcher', row('mid', 'fast', 'medium')],
  ['pan-debugger', row('reasoning', 'mid', 'xhigh')],
  ['pan-document_code', row('reasoning', 'fast', 'low')],
  ['pan-verifier', row('reasoning', 'fast', 'high')],
  ['pan-plan-checker', row('mid', 'fast', 'xhigh')],
  ['pan-integration-checker', row('reasoning', 'fast', 'high')],
  ['pan-reviewer', row('reasoning', 'fast', 'medium')],
  ['pan-conductor', row('reasoning', 'mid', 'xhigh')],
  ['pan-counterfactual', row('reasoning', 'mid', 'high')],
  ['pan-hardener', row('reasoning', 'fast', 'high')],
  ['pan-meta-reviewer', row('reasoning', 'fast', 'medium')],
  ['pan-knowledge', row('reasoning', 'fast', 'medium')],
  ['pan-previewer', row('reasoning', 'fast', 'high')],
  ['pan-optimizer', row('reasoning', 'fast', 'high')],
  ['pan-distiller', row('reasoning', 'fast', 'medium')],
  ['pan-experiment-runner', row('reasoning', 'fast', 'high')],
  ['pan-release', row('reasoning', 'fast', 'high')],
]);

/** Moves along a scale, and stops at its ends. */
export function step<T>(scale: readonly T[], from: T, by: number): T {
  return scale[Math.min(Math.max(scale.indexOf(from) + by, 0), scale.length - 1)] as T;
}
