import picomatch from 'picomatch';
import { isWithin, joinPath } from '../paths.ts';
import type { Package } from './packages.ts';

/** The members that workspace filters select, or undefined if a filter goes by git history or by the graph. */
export function selectMembers(members: Package[], filters: string[], dir: string): Package[] | undefined {
  if (filters.some((filter) => /\.\.\.|[[$]|^!?$/.test(filter))) return undefined;
  const excluded = filters.filter((filter) => filter.startsWith('!')).map((filter) => filter.slice(1));
  const included = filters.filter((filter) => !filter.startsWith('!'));
  const matches = ({ name = '', dir: home }: Package, filter: string): boolean => {
    const path = joinPath(dir, filter.replace(/^\{(.*)\}$/, '$1'));
    const names = [name, name.replace(/^@[^/]+\//, '')];
    return (
      names.some((spelling) => picomatch.isMatch(spelling, filter, { bash: true })) ||
      (path !== '' && (isWithin(path, home) || picomatch.isMatch(home, path)))
    );
  };
  return members.filter(
    (member) =>
      (included.length === 0 || included.some((filter) => matches(member, filter))) &&
      !excluded.some((filter) => matches(member, filter)),
  );
}
