import { hash } from 'node:crypto';
import { slugify } from '@pan/planning';

/** From this length on, `slugify` may have cut a name short. */
const MAY_BE_CUT = 59;

/** A ref under `refs/pan/` for what these names identify. Two long names that begin alike get a ref each. */
export function pinName(kind: 'phases' | 'errands', names: readonly string[]): string {
  const parts = names.map((name) => {
    const letters = [...slugify(name)];
    return letters.length < MAY_BE_CUT
      ? letters.join('')
      : `${letters.slice(0, 20).join('')}-${hash('sha256', name).slice(0, 8)}`;
  });
  return `refs/pan/${kind}/${parts.filter(Boolean).join('--')}`;
}
