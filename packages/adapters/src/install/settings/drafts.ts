import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { decode } from './document.ts';

/** The user's files as the plans so far will leave them. Two hosts can share one, by its name or through a link. */
export class Drafts {
  readonly #texts = new Map<string, string | undefined>();

  read(file: string): string | undefined {
    const key = identityOf(file);
    if (this.#texts.has(key)) return this.#texts.get(key);
    return existsSync(file) ? decode(file, readFileSync(file)).text : undefined;
  }

  has(file: string): boolean {
    return this.#texts.has(identityOf(file));
  }

  write(file: string, text: string | undefined): void {
    this.#texts.set(identityOf(file), text);
  }
}

function identityOf(file: string): string {
  return existsSync(file) ? realpathSync(file) : file;
}
