import { PanError } from '@pan/store';
import { checkSize } from '../limits.ts';
import { withoutBom } from '../text/outline.ts';
import { isObject, lineAt, parseObject } from './json.ts';
import { settings } from './schema.ts';
import { spellingIn, valueAt } from './spelling.ts';
import { configValidator } from './validator.ts';

/** The settings under their main spelling, with defaults filled in. */
export interface Config {
  model_profile: string;
  model_overrides?: Record<string, string>;
  effort_overrides?: Record<string, string>;
  commit_docs: boolean;
  branching_strategy: 'none' | 'phase' | 'milestone';
  phase_branch_template: string;
  milestone_branch_template: string;
  experiments_root: string;
  parallelization: boolean;
  depth: string;
  workflow: {
    ceremony: 'sized' | 'full';
    nyquist_validation: boolean;
    research: boolean;
    plan_check: boolean;
    verifier: boolean;
    test_command?: string;
    /** Seconds. */
    test_timeout: number;
    no_tests: boolean;
    mutation_gate: 'off' | 'report' | 'gate';
    /** In seconds. */
    mutation_budget: number;
    mutation_sample?: number;
  };
  review: { lanes: string };
  budget: { default_points: number; max_usd_run?: number; max_usd_day?: number };
  /** The file as written, with the keys that PAN does not know. */
  raw: Record<string, unknown>;
}

/** The configuration of a project that has no config file. */
export function defaultConfig(): Config {
  return finish(resolve({}), {});
}

export function parseConfig(source: string, file: string): Config {
  checkSize(source.length, file);
  const text = withoutBom(source);
  const raw = parseObject(text, file);
  const resolved = resolve(raw);
  const validate = configValidator();
  const [error] = validate(resolved) ? [] : (validate.errors ?? []);
  if (!error) return finish(resolved, raw);

  const key = spellingIn(raw, error.instancePath.slice(1).replaceAll('/', '.'));
  const wanted = error.keyword === 'enum' ? `must be one of ${error.params.allowedValues.join(', ')}` : error.message;
  throw new PanError('invalid_config', `${file}: ${key} ${wanted}, but it is ${JSON.stringify(error.data)}.`, {
    fix: `Run \`pan config-set ${key} <value>\`, or remove the key to get the default.`,
    file,
    line: lineAt(text, text.indexOf(`"${key.split('.').at(-1)}"`)),
  });
}

function resolve(raw: Record<string, unknown>): Record<string, unknown> {
  const resolved: Record<string, unknown> = {};
  for (const [key, setting] of settings()) {
    const [group = '', name] = key.split('.');
    const written = valueAt(raw, spellingIn(raw, key));
    // Other tools write null, or an empty string, for a setting that is not set.
    const value = written === '' ? setting.default : (written ?? setting.default);
    if (name === undefined) resolved[key] = value;
    else if (!isObject(raw[group] ?? {})) resolved[group] = raw[group];
    else resolved[group] = { ...(resolved[group] as object), [name]: value };
  }
  return resolved;
}

function finish(resolved: Record<string, unknown>, raw: Record<string, unknown>): Config {
  const parallelization = (valueAt(resolved, 'parallelization.enabled') ?? resolved.parallelization) !== false;
  return { ...resolved, parallelization, raw } as Config;
}
