const HARMLESS = />&\d|>\s*\/dev\/null|\b(?:npm|pnpm|yarn|pip3?) install\b/g;

/** Every way in which a command that the guard knows can write, or ask for what belongs to people. */
const SIGNS = [
  />/,
  /\b(?:tee|sponge|cp|mv|rm|unlink|shred|install|rsync|ln|touch|truncate|dd|patch|apply_patch|curl|wget|perl)\b/,
  /\b(?:apply|checkout|restore|reset|stash|clean|switch|merge|pull|rebase|revert|cherry-pick|am|bisect)\b/,
  /--(?:force|accept|upstream|uninstall|in-place)|approve|confirm|dispose|review[\s.]|autodev|focus|patches|clear/,
  /promote|experiment\s/,
  /File(?:Sync)?\(|WriteStream|open\(|\.write_/,
];

/** False for most commands that only read, run tests or call PAN, which then need no parser. */
export function mayHaveEffects(script: string): boolean {
  const bare = script.replace(HARMLESS, '').replace(/["'\\]/g, '');
  return SIGNS.some((sign) => sign.test(bare)) || (bare.includes('sed') && /\s-[Enrsuz]*i/.test(bare));
}
