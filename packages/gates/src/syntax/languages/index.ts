import type { Language } from '../types.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';

const LANGUAGES = [javascript, python, go, rust, java];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.test(path));
}
