import { PanError } from '@pan/store';

const LONGEST = 40;
const SLUG = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const ARCHIVED = /-archived-\d{8}T\d{6}$/;

/** A name that is the same folder on every system, and means nothing to a shell. */
export function slugOf(typed: string, what = 'slug'): string {
  if (SLUG.test(typed) && typed.length <= LONGEST) return typed;
  const isLong = typed.length > LONGEST;
  const shown = JSON.stringify(isLong ? `${typed.slice(0, LONGEST)}...` : typed);
  throw new PanError(`bad_${what}`, `${shown} is ${isLong ? 'too long for' : 'not'} a ${what}.`, {
    fix: `Use up to ${LONGEST} lower-case letters and digits, with single hyphens between them, as in md-lint.`,
  });
}

/** A slug, or the name that archiving made of one. */
export function nameOf(typed: string): string {
  slugOf(slugIn(typed));
  return typed;
}

export function slugIn(name: string): string {
  return name.replace(ARCHIVED, '');
}
