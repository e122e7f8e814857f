import { readdirSync } from 'node:fs';
import { type Code, codeIn, digestOf } from '@pan/findings';
import type { PhaseListing, Planning } from '@pan/planning';

/** The project's files, and how they stood before. Git is loaded only if that is asked for. */
export function codeOfPhase(planning: Planning, phase: PhaseListing): Code {
  const code = codeIn(planning.root);
  const before = once(async (file) => (await import('./history.ts')).textAtBase(planning, phase, file));
  const changed = once(async () => (await import('./history.ts')).changedTexts(planning, phase));
  const digest = once(async () => (await import('./version.ts')).codeDigest(planning));
  const papers = (): string[] => papersOf(planning, phase).flatMap((file) => code.read(file) ?? []);
  return {
    ...code,
    before,
    changed: async () => [...(await changed('')), ...papers()],
    async version(file) {
      const ofCode = await digest('');
      const isInCode = file !== undefined && !file.startsWith(`${planning.folder}/`);
      return ofCode && digestOf([ofCode, ...(isInCode ? [] : papers())].join('\0')).slice(0, 12);
    },
  };
}

/** What a planner or a designer would change to mend a finding. No judge's report is among them. */
function papersOf({ disk, folder }: Planning, { directory }: PhaseListing): string[] {
  const own = directory === undefined ? [] : readdirSync(disk.path(directory)).sort();
  return [
    ...['roadmap', 'requirements'].map((name) => `${folder}/${name}.md`),
    ...own
      .filter((name) => /(?:plan|design|context|research|summary)\.md$/i.test(name))
      .map((name) => `${directory}/${name}`),
  ];
}

function once<T>(work: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const results = new Map<string, Promise<T>>();
  return (key) => results.get(key) ?? (results.set(key, work(key)).get(key) as Promise<T>);
}
