const HARMLESS = />&\d|>\s*\/dev\/null|\b(?:npm|pnpm|yarn|pip3?) install\b|["'\\]/g;

/** Every way in which a command that the guard knows can write, or ask for what belongs to people. */
const WORDS = new Set(
  [
    'tee sponge cp mv rm unlink shred install rsync ln touch truncate dd patch apply_patch curl wget perl',
    'apply checkout restore reset stash clean switch merge pull rebase revert cherry am bisect',
    'approve confirm dispose review autodev focus patches clear promote unpromote experiment',
  ].flatMap((words) => words.split(' ')),
);
const FLAGS = ['--force', '--accept', '--upstream', '--uninstall', '--in-place'];
const CALLS = ['File(', 'FileSync(', 'WriteStream', 'open(', '.write_'];

/** False for most commands that only read, run tests or call PAN, which then need no parser. */
export function mayHaveEffects(script: string): boolean {
  // Plain text where it will do, since each pattern takes as long to compile as all of this takes to run.
  if (script.includes('cat >')) return true;
  const bare = script.replace(HARMLESS, '');
  if (['>', ...FLAGS, ...CALLS].some((sign) => bare.includes(sign))) return true;
  return bare.split(/\W/).some((word) => WORDS.has(word)) || (bare.includes('sed') && /\s-[Enrsuz]*i/.test(bare));
}
