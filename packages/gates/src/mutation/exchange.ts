import { posix } from 'node:path';
import { PanError } from '@pan/store';
import type { JudgedMutant, MutationRun, Status } from './run.ts';

const SCHEMA_STATUS: Record<Status, string> = {
  killed: 'Killed',
  timed_out: 'Timeout',
  crashed: 'RuntimeError',
  survived: 'Survived',
  not_covered: 'NoCoverage',
  no_compile: 'CompileError',
  not_checked: 'Pending',
  cut: 'Pending',
  not_sampled: 'Ignored',
};
const LANGUAGES: Record<string, string> = { py: 'python', go: 'go', rs: 'rust', java: 'java' };

/** The run in the format of mutation-testing-report-schema, which Stryker's viewer and dashboard read. */
export function toSchemaReport({ sources, ...run }: MutationRun): object {
  const files = Object.entries(sources).map(([path, source]) => {
    const ending = posix.extname(path).slice(1);
    const language = LANGUAGES[ending] ?? (ending.includes('ts') ? 'typescript' : 'javascript');
    return [path, { language, source, mutants: run.mutants.filter(({ file }) => file === path).map(toSchemaMutant) }];
  });
  return {
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    framework: { name: 'PAN' },
    files: Object.fromEntries(files),
    config: { pan: run },
  };
}

function toSchemaMutant({ id, operator, location, replacement, status, by, reason }: JudgedMutant): object {
  const statusReason = by ?? reason ?? (status === 'cut' ? 'The time was up.' : undefined);
  return { id, mutatorName: operator, location, replacement, status: SCHEMA_STATUS[status], statusReason };
}

/** Reads back what `toSchemaReport` made. `name` is for the error. */
export function fromSchemaReport(text: string, name: string): MutationRun {
  try {
    const { config, files } = JSON.parse(text.replace(/^\uFEFF/, ''));
    const run: Omit<MutationRun, 'sources'> = config.pan;
    if (!run.mutants.every(({ status }) => Object.hasOwn(SCHEMA_STATUS, status))) throw new TypeError('Unknown status');
    const sources = Object.entries<{ source: string }>(files).map(([path, { source }]) => [path, source]);
    return { ...run, sources: Object.fromEntries(sources) };
  } catch (cause) {
    const fix = 'Give the files that `pan verify mutate --shard i/n --report FILE` wrote.';
    throw new PanError('unreadable_shard', `${name} is not a mutation report of PAN's, or is cut short.`, {
      fix,
      cause,
    });
  }
}
