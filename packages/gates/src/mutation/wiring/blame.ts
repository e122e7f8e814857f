import type { LoadFailure } from '@pan/runners';
import type { Node } from '../../syntax/node.ts';
import { hostOf, type Numbered, type Wired } from './wire.ts';

export interface Blame {
  /** The error is in their own copy, so they would not compile alone either. */
  invalid: Numbered[];
  /** Their switch may be at fault. */
  unfit: Numbered[];
}

/** Charges a compiler's errors to as few mutants as it can. */
export function blame(
  failures: readonly LoadFailure[],
  wired: ReadonlyMap<string, Wired>,
  sites: readonly Numbered[],
): Blame {
  const places = new Map(failures.flatMap(({ at }) => at).map((place) => [`${place.file}:${place.line}`, place]));
  const errors = [...places.values()].map(({ file, line }) => ({ file, ...wired.get(file)?.origin(line) }));
  const copies = new Set(errors.flatMap((error) => ('copyOf' in error && error.copyOf) || []));
  const lines = errors.flatMap((error) =>
    'line' in error && error.line ? { file: error.file, line: error.line } : [],
  );
  const around = (scopeOf: (site: Numbered) => Pick<Node, 'line' | 'endLine'> | undefined): Numbered[] =>
    sites.filter((site) => {
      const scope = scopeOf(site);
      return (
        scope &&
        lines.some(({ file, line }) => file === site.mutant.file && scope.line <= line && line <= scope.endLine)
      );
    });

  // Beside an error in a copy, a compiler points to other lines only to explain it.
  if (copies.size > 0) {
    const sameFault = new Set(around(({ node }) => node).filter((site) => isEveryCopyAt(site, sites, copies)));
    return { invalid: [...copies].filter((site) => !sameFault.has(site)), unfit: [...sameFault] };
  }
  const suspects = [
    around(({ node }) => node),
    around(({ node }) => node.closest('function')),
    // A constant that is no longer one breaks its users, wherever they are.
    sites.filter(({ node }) => !node.closest('function')),
  ];
  return { invalid: [], unfit: suspects.find(({ length }) => length > 0) ?? [...sites] };
}

function isEveryCopyAt(site: Numbered, sites: readonly Numbered[], copies: ReadonlySet<Numbered>): boolean {
  const { start } = hostOf(site) ?? {};
  return sites.every(
    (other) => other.node.file !== site.node.file || hostOf(other)?.start !== start || copies.has(other),
  );
}
