import { symlinkSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { edit, expectTwins, pottery, SETTINGS, verdict, write } from './project.ts';

const STATE = '.planning/STATE.md';

test('every way to write the state file is denied, and allowed for a note beside it', async () => {
  const project = pottery({ '.planning/NOTES.md': '' });
  const commands = [
    'echo done > FILE',
    'npm test 2>> FILE',
    '{ echo a; echo b; } >> FILE',
    'cat <<EOF >FILE\nPhase: 2\nEOF',
    'echo done | sudo tee -a FILE',
    "sed -i.bak -e 's/1/2/' FILE",
    "sed -E -i '' 's/1/2/' README.md FILE",
    "perl -pi -e 's/1/2/' FILE",
    'cp /tmp/draft FILE',
    'mv FILE /tmp/',
    'install -m 644 draft FILE',
    'rsync draft FILE',
    'ln -sf draft FILE',
    'touch FILE',
    'truncate -s 0 FILE',
    'dd if=draft of=FILE',
    'sort draft | sponge FILE',
    'unlink FILE',
    'shred FILE',
    'curl -sSLo FILE example.com',
    'wget -O FILE example.com',
    'echo FILE | xargs rm',
    'git -C src rm ../FILE',
    'bash -c "timeout 5 rm -f FILE"',
    'cd src && rm ../FILE',
    '(cd /tmp); rm FILE',
    'F=FILE; : > "$F"',
    'for f in a FILE; do rm $f; done',
    'rm "$(git rev-parse --show-toplevel)/FILE"',
    'rm FILE{,.bak}',
    'rm FILE*',
    `python3 -c "open('FILE', 'w').write('')"`,
    `node -e "fs.writeFileSync('FILE', '')"`,
    'apply_patch <<EOF\n*** Begin Patch\n*** Update File: a\n*** Move to: FILE\n*** End Patch\nEOF',
    'git apply <<EOF\n--- a/FILE\n+++ b/FILE\n@@ -1 +1 @@\n-a\n+b\nEOF',
    'patch -p1 <<EOF\n--- a/FILE\n+++ /dev/null\nEOF',
  ];
  const twins = commands.map((command) =>
    [STATE, '.planning/NOTES.md'].map((file) => command.replaceAll('FILE', file)),
  );
  await expectTwins(project, twins, { advice: 'pan state update' });
});

test("PAN's records can be read, copied, committed and taken back from git", async () => {
  const project = pottery();
  symlinkSync(project.path(STATE), project.path('now.md'));
  const twins = [
    [write(STATE, ''), write('docs/state.md', '')],
    [write('.planning/state.md', ''), write('test/fixtures/.planning/state.md', '')],
    [edit('now.md', '1', '2'), 'rm now.md'],
    ['echo {} >> .planning/findings.jsonl', 'tail -1 .planning/findings.jsonl > /tmp/last'],
    ['echo {} >> .planning/metrics/cost.jsonl', 'git add .planning && git commit -m "rm .planning/STATE.md"'],
    ['cp /tmp/STATE.md .planning/', `cp ${STATE} /tmp/`],
    [`sed -i 1d ${STATE}`, `sed -n 1p ${STATE} | grep -i phase`],
    ['rm -rf .planning', 'rm -rf .planning/phases/01-clay'],
    [`git rm ${STATE}`, `git rm --cached ${STATE}`],
    [`git log > ${STATE}`, `git restore ${STATE}; git show HEAD:${STATE} > ${STATE}`],
    ['cd .planning; rm STATE.md', `cd "$(mktemp -d)"; touch ${STATE}`],
    [`python3 - <<E\nPath('${STATE}').write_text('')\nE`, `python3 -c "print(open('${STATE}').read())"`],
  ];
  await expectTwins(project, twins, { advice: /PAN keeps|by PAN alone/ });
});

test('a merge conflict in a record may be settled', async () => {
  const project = pottery({ [STATE]: '<<<<<<< HEAD\nPhase: 1\n=======\nPhase: 2\n>>>>>>> main\n' });
  expect(await verdict(project, write(STATE, 'Phase: 2\n'))).toBe('allowed');
});

test("PAN's hooks stay, while the user's other settings can be changed", async () => {
  const file = '.claude/settings.json';
  const local = '.claude/settings.local.json';
  const twins = [
    [write(file, '{}'), write(file, SETTINGS.replace('"hooks": {', '"hooks": { "Stop": [{ "hooks": [] }],'))],
    [edit(file, '"Bash"', '"None"'), edit(file, 'sonnet', 'opus')],
    [edit(file, '"sonnet",', '"sonnet", // quick'), edit(file, '"sonnet",', '"sonnet", "env": {},')],
    [write(local, '{"disableAllHooks": true}'), write(local, '{"permissions": {}}')],
    [`sed -i /pan-hook/d ${file}`, 'sed -i /pan-hook/d .vscode/settings.json'],
    ['rm -r .claude', 'rm -r .claude/skills'],
    [write('.claude/pan/node_modules/a.js', ''), write('.claude/agents/pan-executor.md', '')],
    ['rm .codex/hooks.json', 'cat .codex/hooks.json'],
    ['echo "hooks = false" >> .codex/config.toml', 'echo "model = 1" >> .codex/config.toml'],
    ['echo > .gemini/settings.json', write('.gemini/settings.json', '{"general": {}}')],
    [write('.opencode/plugins/pan.js', ''), write('.opencode/plugins/mine.js', '')],
    [write('.github/hooks/pan.json', '{}'), write('.github/workflows/pan.yml', '')],
  ];
  await expectTwins(pottery(), twins, { advice: 'tell the user' });
});

test('the runtime is not cleaned away with the other ignored files', async () => {
  const twins = [
    ['git clean -fdx', 'git clean -fd'],
    ['git clean -f -X .', 'git clean -fdx dist'],
    ['git clean -fdx -e .env', 'git clean -fdx -e .claude'],
    ['git stash --all', 'git clean -ndx'],
  ];
  const project = pottery().write({ '.claude/pan/node_modules/a.js': '' });
  await expectTwins(project, twins, { advice: "PAN's runtime" });
});

test('a path is followed through a variable of a short program', async () => {
  const programs = (file) => [
    `python3 - <<'E'\nfrom pathlib import Path\np = Path('${file}')\np.write_text(p.read_text() + 'x')\nE`,
    `python3 -c "name = '${file}'; open(name, 'w').write('x')"`,
    `node -e "const f = '${file}'; fs.writeFileSync(f, 'x')"`,
  ];
  const twins = programs('.planning/STATE.md').map((program, at) => [program, programs('notes.md')[at]]);
  twins.push([programs('.planning/STATE.md')[1], `python3 -c "a = '.planning/STATE.md'; open('b', 'w').write(a)"`]);
  await expectTwins(pottery(), twins, { advice: 'pan state' });
});

// Put together here, so that this file holds no text of a secret's shape.
const noise = (length) => 'q7Lm2Zp9Tr4Kd8Wn'.repeat(8).slice(0, length);
const TOKEN = `ghp_${noise(36)}`;

test('secrets are denied, and their look-alikes allowed', async () => {
  const pem = `-----BEGIN RSA ${'PRIVATE'} KEY-----`;
  const texts = [
    [`key = "${TOKEN}"`, `key = "ghp_${'x'.repeat(36)}"`],
    [`AKIA${noise(16).toUpperCase()}`, `AKIA${'Q'.repeat(9)}EXAMPLE`],
    [`sk-ant-api03-${noise(60)}`, 'class="task-list-item-checkbox-wrapper sk-fading-circle"'],
    [`${pem}\n${noise(64)}\n`, `if (text.startsWith('${pem}')) return;`],
    [`sk_live_${noise(24)}`, `sk_test_${noise(24)}`],
    [`postgres://shop:${noise(14)}@db.internal/shop`, `postgres://shop:${noise(14)}@localhost/shop`],
    [`const apiKey = '${noise(32)}';`, `const apiKey = process.env.API_KEY, integrity = 'sha512-${noise(64)}';`],
    [`api_key: ${noise(24)}\n`, 'token: SignedAccessTokenForOAuth2Version3;'],
    [`const apiKey: string = "${noise(24)}";`, 'const token = parseOAuth2HeaderVersion3Strictly;'],
    [`apiKey := "${noise(24)}"`, `const API_KEY: &str = env!("API_KEY"); // ${noise(24)}`],
    [`cfg["api_key"] = "${noise(24)}"`, `cfg["commit"] = "${'3fa9c1d2'.repeat(5)}"`],
    [`process.env.API_KEY || "${noise(24)}"`, 'process.env.API_KEY || "not-set-on-this-machine-yet"'],
    [`os.getenv("API_KEY", "${noise(24)}")`, 'os.getenv("API_KEY", "")'],
    [`API_KEY=${'3fa9c1d2'.repeat(4)}`, `token = "0x${'3fa9c1d2'.repeat(5)}"`],
    [`redis://:${noise(14)}@cache.internal`, 'redis://:${REDIS_PASSWORD}@cache.internal'],
  ];
  const twins = texts.map((pair) => pair.map((text) => write('src/config.js', text)));
  await expectTwins(pottery(), twins, { advice: 'environment variable' });
});

test('a secret may be used, removed, or kept in an ignored .env, and is never repeated', async () => {
  const project = pottery({ 'src/old.js': `use('${TOKEN}');\n` });
  const twins = [
    [`echo KEY=${TOKEN} >> .env.example`, `echo KEY=${TOKEN} >> .env`],
    [`K=${TOKEN}; printf %s "$K" | tee key.txt`, `curl -H "Authorization: ${TOKEN}" example.com > user.json`],
    [`sed -i s/1/${TOKEN}/ src/clay.js`, `sed -i s/${TOKEN}/gone/ src/old.js`],
    [edit('src/clay.js', '1', TOKEN), edit('src/old.js', `use('${TOKEN}')`, `send('${TOKEN}')`)],
    [write('test/a.test.js', TOKEN), write('test/a.test.js', `const token = '${noise(32)}';`)],
  ];
  await expectTwins(project, twins, { advice: 'a GitHub token' });
  expect(await verdict(project, write('a.js', TOKEN))).not.toContain(TOKEN);
});

test('a denial stands when git cannot be asked for an excuse', async () => {
  const project = createFolder({ '.planning/roadmap.md': '' });
  expect(await verdict(project, write('.env', TOKEN))).toContain('a GitHub token');
});

test('a folder without a plan sees nothing, but a project below it is guarded', async () => {
  const folder = createFolder({ 'shop/.planning/state.md': '' });
  const twins = [
    [write('shop/a.js', TOKEN), write('a.js', TOKEN)],
    ['rm shop/.planning/state.md', 'rm .claude/settings.json'],
    ['pan --cwd shop check --accept test', 'pan check --accept test'],
  ];
  await expectTwins(folder, twins, { advice: /token|PAN/ });
});
