const NPM = ['-p', '--package', '--prefix', '-C', '--dir', '-w', '--workspace', '-F', '--filter'];

/** Programs that run a later argument as a command, each with its options that take a value. */
const WRAPPERS = new Map<string, string[]>([
  ['command', []],
  ['exec', ['-a']],
  ['env', ['-u', '--unset', '-C', '--chdir']],
  ['sudo', ['-u', '--user', '-g', '--group', '-D', '--chdir']],
  ['nice', ['-n']],
  ['nohup', []],
  ['setsid', []],
  ['stdbuf', ['-i', '-o', '-e']],
  ['time', ['-f', '-o']],
  ['timeout', ['-s', '--signal', '-k', '--kill-after']],
  ['xargs', ['-I', '-n', '-P', '-L', '-d', '-a']],
  ['node', ['-r', '--require', '--import', '--env-file']],
  ...['npx', 'npm', 'pnpm', 'pnpx', 'yarn', 'bun', 'bunx'].map((name): [string, string[]] => [name, NPM]),
]);

/** What else stands between a wrapper and its command: an option, a variable, a duration or a word for "run". */
const PREAMBLE = /^(?:-.*|\w+=.*|[\d.]+[smhd]?|exec|dlx|x|run)$/s;

/** The command that `words` run in the end: `timeout 5 npx -y pan check` runs `pan check`. */
export function unwrap(words: string[]): string[] {
  let valued = WRAPPERS.get(programName(words[0]));
  if (!valued) return words;
  for (let at = 1; at < words.length; at++) {
    const word = words[at] as string;
    if (valued.includes(word)) at++;
    else if (!PREAMBLE.test(word)) {
      valued = WRAPPERS.get(programName(word));
      if (!valued) return words.slice(at);
    }
  }
  return [];
}

export function programName(path = ''): string {
  return path.replace(/^.*[/\\]/s, '');
}
