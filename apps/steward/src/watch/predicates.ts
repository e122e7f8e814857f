import { PINNED } from '@pan/harness';
import { PanError } from '@pan/store';
import { gt, gte, valid } from 'semver';
import { standingsIn } from '../standings.ts';
import type { Predicate } from './rows.ts';
import type { World } from './world.ts';

export interface Reading {
  fired: boolean;
  evidence: string;
}

/** Throws if it cannot tell, which is not the same as a no. */
export async function evaluate(when: Predicate, world: World): Promise<Reading> {
  switch (when.is) {
    case 'past-pin': {
      const [name = '', pinned = ''] = PINNED.get(when.host) ?? [];
      const latest = await tagged(world, name, 'latest');
      return { fired: gt(latest, pinned), evidence: `${name} is at ${latest}, and the pin at ${pinned}.` };
    }
    case 'tagged': {
      const version = await tagged(world, when.package, when.tag);
      return { fired: gte(version, when.at_least), evidence: `${when.package}@${when.tag} is ${version}.` };
    }
    case 'released': {
      const fired = (await world.releases(when.package)).versions.includes(valid(when.version) ?? '');
      return { fired, evidence: `${when.package} ${when.version} is ${fired ? 'out' : 'not out'}.` };
    }
    case 'mentioned': {
      const fired = plain(await world.page(when.url)).includes(plain(when.words));
      return { fired, evidence: `${when.url} ${fired ? 'says' : 'does not say'} "${when.words}".` };
    }
    default: {
      const own = standingsIn(await world.runs()).filter(({ scenario }) => scenario === when.scenario);
      if (own.length === 0) throw unknown(`No run of the scenario ${when.scenario} is on record.`);
      const state = own.some(({ failing }) => failing) ? 'failing' : 'passing';
      return { fired: state === when.is, evidence: `The scenario ${when.scenario} is ${state}.` };
    }
  }
}

async function tagged(world: World, name: string, tag: string): Promise<string> {
  const version = valid((await world.releases(name)).tags[tag]);
  if (version) return version;
  throw unknown(`${name} has no version tagged ${tag}.`);
}

function plain(text: string): string {
  return text.replace(/\s+/g, ' ').toLowerCase();
}

function unknown(message: string): PanError {
  return new PanError('unknown', message, { fix: 'Check the row.' });
}
