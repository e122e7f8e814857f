export interface Tried {
  /** The file, the span and the replacement without its spacing, parentheses and kind of quotes. */
  key: string;
  verdict: string;
}

interface Place {
  line: number;
  column: number;
}

interface SchemaReport {
  files: Record<string, { mutants: { location: { start: Place; end: Place }; replacement: string; status: string }[] }>;
}

export function readMutants(text: string): Tried[] {
  return Object.entries((JSON.parse(text) as SchemaReport).files).flatMap(([file, { mutants }]) =>
    mutants.map(({ location: { start, end }, replacement, status }) => ({
      key: `${file}:${start.line}:${start.column}-${end.line}:${end.column} ${replacement.replace(/[\s()]/g, '').replace(/['`]/g, '"')}`,
      verdict: /^(?:Killed|Timeout|RuntimeError)$/.test(status) ? 'noticed' : status,
    })),
  );
}

export function compareVerdicts(ours: Tried[], theirs: Tried[]): { shared: number; differing: string[] } {
  const byKey = new Map(theirs.map(({ key, verdict }) => [key, verdict]));
  const shared = ours.filter(({ key }) => byKey.has(key));
  const differing = shared
    .filter(({ key, verdict }) => byKey.get(key) !== verdict)
    .map(({ key, verdict }) => `${key}: PAN ${verdict}, Stryker ${byKey.get(key)}`);
  return { shared: shared.length, differing };
}

/** Mutants that no test reaches cost neither tool anything, so they do not count. */
export function triedOf(mutants: readonly Tried[]): number {
  return mutants.filter(({ verdict }) => verdict === 'noticed' || verdict === 'Survived').length;
}
