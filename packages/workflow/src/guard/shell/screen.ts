const HARMLESS_REDIRECTION = />&\d|>\s*\/dev\/null/g;

/** Every way in which a command that the guard knows can write or call PAN. A test holds this to those commands. */
const SIGN =
  />|\s-[a-zA-Z]*i|--in-place|\b(?:pan|tee|sponge|cp|mv|rm|unlink|shred|install|rsync|ln|touch|truncate|dd|patch|apply_?patch|curl|wget|apply|checkout|restore|reset|stash|clean|python[\d.]*|node)\b/;

/** False for most commands that only read or run tests, which then need no parser. */
export function mayHaveEffects(script: string): boolean {
  return SIGN.test(script.replace(HARMLESS_REDIRECTION, '').replace(/["'\\]/g, ''));
}
