import { need, type Planning } from '@pan/planning';
import { roleOf } from '@pan/runners';
import { Codebase } from '../codebase/codebase.ts';
import { ImportGraph } from '../codebase/imports/graph.ts';
import { filesPlanned, livePlansOf } from '../live-plans.ts';

/** Places where a mistake costs more than elsewhere, by the words in a path. */
const HAZARDS: Record<string, (path: string) => boolean> = {
  'stored data': (path) => /(?:^|[/_.-])(?:migrations?|schema)(?:[/_.-]|$)|\.(?:sql|prisma)$/i.test(path),
  'access control': (path) =>
    /(?:^|[/_.-])(?:o?auth(?!or(?!i[sz]))|login|permission|session|crypto|secret)/i.test(path),
  money: (path) => /(?:^|[/_.-])(?:payment|billing|invoice|checkout)/i.test(path),
  dependencies: (path) => ['manifest', 'lockfile'].includes(roleOf(path)),
  'how tests run': (path) => ['ci', 'test-config'].includes(roleOf(path)),
};

export interface BlastRadius {
  phase: string;
  name: string;
  plans: number;
  /** Of the files that the plans name. */
  created: string[];
  changed: string[];
  deleted: string[];
  /** Source files outside the plans that import a changed or deleted one, directly or through others. */
  direct_dependents: string[];
  indirect_dependents: string[];
  /** The existing tests whose imports lead to those files. */
  tests: string[];
  /** Changed source that no test imports. */
  untested: string[];
  /** Changed source in a language whose imports are not read, so that its reach is unknown. */
  not_traced: string[];
  changes_behaviour: string[];
  hazards: Record<string, string[]>;
}

/** What a phase's plans will touch, and what leans on that. */
export async function blastRadius(planning: Planning, name: string): Promise<BlastRadius> {
  const phase = planning.phase(name);
  for (const { plan } of phase.plans) need(plan);
  const plans = livePlansOf(phase);
  const codebase = await Codebase.of(planning);
  const graph = new ImportGraph(codebase);

  const expand = (path: string): string[] => {
    const inside = codebase.has(path)
      ? []
      : codebase.files.filter((file) => file.startsWith(path.replace(/\/?$/, '/')));
    return inside.length > 0 ? inside : [path];
  };
  const named = [...new Set(plans.flatMap(filesPlanned).flatMap(expand))].sort();
  const deleted = new Set(plans.flatMap(({ filesDeleted }) => filesDeleted).flatMap(expand));
  const existing = named.filter((path) => codebase.has(path));
  const source = existing.filter((path) => roleOf(path) === 'source' && !deleted.has(path));
  const direct = new Set(existing.flatMap((path) => graph.importersOf(path)));
  const dependents = graph.dependentsOf(existing);
  const outside = dependents.filter((path) => roleOf(path) === 'source');
  const isTest = (path: string): boolean => roleOf(path) === 'test';
  const tested = graph.dependenciesOf(codebase.files.filter(isTest));
  const hasOwnTests = (path: string): boolean => path.endsWith('.rs') && codebase.text(path).includes('#[test]');

  return {
    phase: phase.number,
    name: phase.name,
    plans: plans.length,
    created: named.filter((path) => !planning.disk.exists(path) && !deleted.has(path)),
    changed: existing.filter((path) => !deleted.has(path)),
    deleted: [...deleted],
    direct_dependents: outside.filter((path) => direct.has(path)),
    indirect_dependents: outside.filter((path) => !direct.has(path)),
    tests: [...existing, ...dependents].filter(isTest),
    untested: source.filter((path) => graph.imports.has(path) && !tested.has(path) && !hasOwnTests(path)),
    not_traced: source.filter((path) => !graph.imports.has(path)),
    changes_behaviour: plans.flatMap(({ changesBehaviour }) => changesBehaviour),
    hazards: Object.fromEntries(
      Object.entries(HAZARDS)
        .map(([hazard, fits]) => [hazard, named.filter((path) => !isTest(path) && fits(path))] as const)
        .filter(([, paths]) => paths.length > 0),
    ),
  };
}
