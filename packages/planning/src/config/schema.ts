export interface Setting {
  description?: string;
  type?: string | string[];
  enum?: string[];
  /** The values that `config-set` takes, where a file may hold others. */
  examples?: string[];
  default?: unknown;
  minimum?: number;
  exclusiveMinimum?: number;
  properties?: Record<string, Setting>;
  additionalProperties?: Setting;
  /** The names that `config-set` takes for the further properties. */
  propertyNames?: Setting;
}

const flag = (description: string, fallback: boolean): Setting => ({ description, type: 'boolean', default: fallback });
const text = (description: string, fallback?: string): Setting => ({ description, type: 'string', default: fallback });
const group = (properties: Record<string, Setting>): Setting => ({ type: 'object', properties });
const choice = (description: string, examples: string[]): Setting => ({ ...text(description), examples });
const byName = (description: string, examples?: string[]): Setting => ({
  description,
  type: 'object',
  additionalProperties: { type: 'string', examples },
});

/** The JSON Schema of `config.json`. Keys that it does not list belong to other tools, and are allowed and kept. */
export const configSchema: Setting & { $schema: string; title: string } = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'PAN configuration',
  ...group({
    model_profile: {
      description: 'Which tier of model each agent gets.',
      // Other tools have more profiles, and their name in a config must not stop a command that picks no model.
      type: 'string',
      examples: ['quality', 'balanced', 'budget'],
      default: 'balanced',
    },
    model_overrides: byName('A model for single agents, by agent name.'),
    effort_overrides: byName('A reasoning effort for single agents, by agent name.', [
      'low',
      'medium',
      'high',
      'xhigh',
      'max',
    ]),
    commit_docs: flag('Whether PAN commits planning files.', true),
    branching_strategy: {
      description: 'What gets a branch of its own.',
      enum: ['none', 'phase', 'milestone'],
      default: 'none',
    },
    phase_branch_template: text("The name of a phase's branch.", 'pan/phase-{phase}-{slug}'),
    milestone_branch_template: text("The name of a milestone's branch.", 'pan/{milestone}-{slug}'),
    experiments_root: text('The folder that holds experiments, outside the repository.', '~/pan-experiments'),
    parallelization: {
      description: 'Whether the plans of a wave run side by side.',
      type: ['boolean', 'object'],
      default: true,
    },
    depth: {
      description: 'How finely the work is cut into phases and plans.',
      type: 'string',
      examples: ['quick', 'standard', 'comprehensive'],
      default: 'standard',
    },
    workflow: group({
      ceremony: {
        description: 'Whether small phases take the lean path (`sized`) or every step (`full`).',
        enum: ['sized', 'full'],
        default: 'sized',
      },
      nyquist_validation: flag('Whether each planned phase gets a table of its tasks and their tests.', false),
      research: flag('Whether open questions are researched before planning.', false),
      plan_check: flag('Whether an agent reviews plans before they are built.', true),
      verifier: flag('Whether a phase needs a verification report.', true),
      test_command: text('The command that runs the tests. Without it, PAN finds the runner.'),
      test_timeout: {
        description: 'Seconds that one run of the tests may take.',
        type: 'number',
        exclusiveMinimum: 0,
        default: 600,
      },
      no_tests: flag('States that the project has no tests.', false),
      mutation_gate: {
        description:
          "Whether a phase's changed lines are mutated, and whether a mutant that no test notices refuses it.",
        type: 'string',
        enum: ['off', 'report', 'gate'],
        default: 'report',
      },
      mutation_budget: { description: 'Seconds for trying mutants.', type: 'number', minimum: 0, default: 60 },
      mutation_sample: { description: 'Try only this many of the covered mutants.', type: 'integer', minimum: 1 },
      auto_advance: flag('Whether a session is kept going while the next step needs no person.', false),
      stop_guard: flag('Whether the stop hook may hold a session or an agent back.', true),
    }),
    budget: group({
      default_points: {
        description: 'The points that a conductor may spend on one phase.',
        type: 'number',
        minimum: 0,
        default: 50,
      },
      max_usd_run: { description: 'Dollars that one unattended run may spend.', type: 'number', minimum: 0 },
      max_usd_day: {
        description: 'Dollars in a day, after which no unattended session starts.',
        type: 'number',
        minimum: 0,
      },
    }),
    cost: group({
      rates: {
        description: "Dollars for a million tokens, by model name, in place of PAN's own prices.",
        type: 'object',
      },
    }),
    review: group({
      lanes: text(
        'The other hosts that may review the code, which sends it to their vendors, as in `codex,gemini`.',
        '',
      ),
    }),
    routing: group({
      strategy: choice('`static`, or `complexity` to move an agent a tier by the size of its task.', [
        'static',
        'complexity',
      ]),
      provider: choice('Whose models the tiers stand for. Without it, the host decides.', [
        'auto',
        'anthropic',
        'openai',
        'google',
        'other',
      ]),
      models: {
        ...byName('A model for each tier, by tier name.'),
        propertyNames: { examples: ['fast', 'mid', 'reasoning'] },
      },
    }),
  }),
};

/** ajv's options. Checking the schema against the meta-schema is most of what it costs, and a test does that once. */
export const VALIDATION = { meta: false, validateSchema: false, allowUnionTypes: true, verbose: true };

/** Other places where pan-wizard and GSD keep a setting, in the order in which they count. */
export const SPELLINGS: Record<string, string[]> = {
  commit_docs: ['commit_docs', 'planning.commit_docs'],
  branching_strategy: ['branching_strategy', 'git.branching_strategy'],
  phase_branch_template: ['phase_branch_template', 'git.phase_branch_template'],
  milestone_branch_template: ['milestone_branch_template', 'git.milestone_branch_template'],
  'workflow.research': ['research', 'workflow.research'],
  'workflow.plan_check': ['plan_checker', 'workflow.plan_check', 'workflow.plan_checker'],
  'workflow.verifier': ['verifier', 'workflow.verifier'],
  'workflow.test_timeout': ['workflow.test_timeout', 'workflow.test_gate_timeout'],
};

/** Every setting by its dotted key. */
export function settings(schema: Setting = configSchema, prefix = ''): [string, Setting][] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, setting]): [string, Setting][] =>
    setting.properties ? settings(setting, `${prefix}${name}.`) : [[prefix + name, setting]],
  );
}
