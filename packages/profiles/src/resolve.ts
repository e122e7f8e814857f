import { byAttempt, byCapability, byComplexity } from './adjust.ts';
import { AGENTS, EFFORTS, type Effort, PROFILES, type Profile, step, type Tier } from './agents.ts';
import { MODELS, PROVIDERS, type Provider, tierNamed } from './providers.ts';
import { Settings } from './settings.ts';
import type { Task } from './task.ts';

export interface ModelRequest {
  /** The project's `config.json`, as written. */
  config?: Record<string, unknown>;
  /** Whose models the host runs, unless `routing.provider` says. The default is `anthropic`. */
  provider?: Provider;
  /** The phase's part of the roadmap, which may hold `<!-- model_tier: fast -->`. */
  phaseSection?: string;
  task?: Task;
}

export interface Resolution {
  /** `custom` if an override names a model outright. */
  tier: Tier | 'custom';
  /** `inherit` stands for the session's own model. */
  model: string;
  effort: Effort | 'max';
  profile: Profile;
  strategy: 'static' | 'complexity';
  unknown_agent?: true;
  warnings?: string[];
}

/** An override wins, then the phase's tier, then the profile. Only the profile's tier is adjusted to the task. */
export function resolveModel(agent: string, request: ModelRequest = {}): Resolution {
  const settings = new Settings(request.config);
  const profile = settings.choice(PROFILES, 'model_profile') ?? 'balanced';
  const strategy = settings.choice(['static', 'complexity'], 'routing', 'strategy') ?? 'static';
  const named = settings.choice(['auto', ...PROVIDERS], 'routing', 'provider') ?? 'auto';
  const provider = named === 'auto' ? (request.provider ?? 'anthropic') : named;
  const defaults = AGENTS.get(agent);

  const override = settings.text('model_overrides', agent);
  const pinned = override ? tierNamed(override) : phaseTier(request.phaseSection, settings.warnings);
  const tier = pinned ?? (defaults ? adjusted(defaults[profile], strategy, request.task) : 'mid');
  const model = settings.text('routing', 'models', tier) ?? MODELS[provider][tier];
  const effort =
    settings.choice([...EFFORTS, 'max'], 'effort_overrides', agent) ??
    (defaults ? step(EFFORTS, defaults.effort, profile === 'budget' ? -1 : 0) : 'medium');

  return {
    ...(override && !pinned ? { tier: 'custom', model: override } : { tier, model }),
    effort,
    profile,
    strategy,
    ...(!defaults && { unknown_agent: true }),
    ...(settings.warnings.length > 0 && { warnings: settings.warnings }),
  };
}

function adjusted(tier: Tier, strategy: Resolution['strategy'], task: Task = {}): Tier {
  return byAttempt(byCapability(strategy === 'complexity' ? byComplexity(tier, task) : tier, task), task);
}

function phaseTier(section: string | undefined, warnings: string[]): Tier | undefined {
  const written = /<!--\s*model_tier:\s*(\S+?)\s*-->/i.exec(section ?? '')?.[1];
  const tier = written ? tierNamed(written) : undefined;
  if (written && !tier)
    warnings.push(`The phase's model_tier is "${written}", which is ignored. Use fast, mid, reasoning.`);
  return tier;
}
