export const REPORT_FLAGS = {
  out: {
    type: 'string',
    value: 'FILE',
    summary: "Write the run's log, which can be merged, compared and scored again",
  },
  junit: { type: 'string', value: 'FILE', summary: 'Write a JUnit report' },
  html: { type: 'string', value: 'FILE', summary: 'Write an HTML report' },
} as const;

export const RUN_FLAGS = {
  scenario: { type: 'strings', value: 'ID', summary: 'Only this scenario' },
  host: { type: 'strings', value: 'HOST', summary: 'Only this host' },
  repeat: { type: 'number', value: 'N', summary: 'Trials of each scenario on each host (default 1)' },
  'until-decided': { type: 'boolean', summary: 'Repeat until a sequential test decides, at most --repeat times (50)' },
  seed: { type: 'number', value: 'N', summary: 'The seed of the first repeat (default 1)' },
  shard: { type: 'string', value: 'I/N', summary: "Run only this machine's share of the trials" },
  jobs: { type: 'number', value: 'N', summary: 'Trials at once (default 1)' },
  controls: { type: 'boolean', summary: 'With --no-controls, leave out the sabotages' },
  keep: { type: 'boolean', summary: 'Keep the files of trials that do not pass' },
  upstream: {
    type: 'string',
    value: 'VENDOR',
    summary: 'Pay for a real model with PAN_HARNESS_API_KEY: anthropic, openai, google or a URL',
    personOnly: true,
  },
  'max-usd': { type: 'number', value: 'X', summary: 'The most that the real model may cost' },
  model: { type: 'string', value: 'NAME', summary: "The model that hosts ask for (default: each host's own)" },
  record: { type: 'boolean', summary: "Keep the real model's answers in cassettes" },
  replay: { type: 'boolean', summary: 'Answer from cassettes, at no cost' },
  cassettes: { type: 'string', value: 'DIR', summary: 'Where cassettes are (default: outside the repository)' },
  ...REPORT_FLAGS,
} as const;

type Values = { string: string; strings: string[]; number: number; boolean: boolean };
type InputOf<Flags extends Record<string, { type: keyof Values }>> = {
  [Name in keyof Flags]: Values[Flags[Name]['type']] | undefined;
};

export type ReportInput = InputOf<typeof REPORT_FLAGS>;
export type RunInput = InputOf<typeof RUN_FLAGS>;
