import { basename } from 'node:path';
import { pathWithin } from '@pan/store';
import { secretsIn } from '@pan/store/secrets';
import { isIgnored, type Rule } from '../rule.ts';
import { textBefore } from '../target.ts';

const ENV_FILE = /^\.env|\.env$/;

/** A secret that the file holds already is not being written, and an ignored `.env` is where one belongs. */
export const secrets: Rule = async (target, scene) => {
  const found = target.changes.flatMap(({ text }) => (text ? secretsIn(text) : []));
  if (found.length === 0) return undefined;
  const { isSample } = await import('../roles.ts');
  const name = basename(target.path);
  const mayBeMadeUp = isSample(pathWithin(scene.root, target.path) ?? name);
  const before = textBefore(target);
  const secret = found.find(({ value, isGeneric }) => !(isGeneric && mayBeMadeUp) && !before.includes(value));
  if (!secret || (ENV_FILE.test(name) && isIgnored(scene, target.path))) return undefined;
  return (
    `This would write what looks like ${secret.kind} into ${name}. Read it from an environment variable, ` +
    'or keep it in a .env file that git ignores. If it is made up, put EXAMPLE in it or build it at run time.'
  );
};
