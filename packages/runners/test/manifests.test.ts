import fc from 'fast-check';
import { expect, test } from 'vitest';
import { detectSuites, withTestSettings } from '../src/index.ts';
import { inMemory } from './project.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const PROJECT = {
  'package.json':
    '{"scripts":{"test":"A=1 turbo run test && run-s unit:* || (make test)","unit:a":"pnpm -r -F \'./a*\' test"}}',
  'pnpm-workspace.yaml': 'packages:\n  - &all "a*"\n  - "!b"\nother: *all\n',
  'turbo.json': '{"tasks":{"test":{"dependsOn":["^build","a#lint"]}}}',
  'a/package.json':
    '{"name":"a","workspaces":["x"],"scripts":{"test":"cd src; jest"},"dependencies":{"b":"1"},"jest":{}}',
  Makefile: 'GO := go\ntest: \n\t@$(GO) test \\\n ./...\n',
  'Cargo.toml': '[package]\nname = "a"\n[lib]\ntest = false\n[[bin]]\nname = "b"\ntest = true\n',
  '.cargo/config.toml': '[target.x]\nrunner = "sh"\n',
  'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-x"\n',
  'setup.cfg': '[tool:pytest]\naddopts = -x\n',
  'pom.xml':
    '<project><properties><skipTests>true</skipTests></properties><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId></plugin></plugins></build></project>',
  'build.gradle': 'def x = 1\ntest { exclude x }\n',
  'vite.config.js': 'const a = [1];\nexport default { test: { include: a } };\n',
};

/** A file with a piece cut out, put in or given another type, as a slip of the hand leaves it. */
const damaged = fc.constantFrom(...Object.entries(PROJECT)).chain(([path, text]) => {
  const piece = fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.constantFrom(...'"\'[]{}()*&|#=\\\n'));
  const spliced = fc
    .tuple(fc.noBias(fc.nat(text.length)), fc.nat(12), piece)
    .map(([at, length, put]) => text.slice(0, at) + put + text.slice(at + length));
  const values = [...text.matchAll(/(?<=[:=] ?)(?:\[[^[\]]*\]|\{[^{}]*\}|"[^"]*")|^\[.*\n(?:\w.*\n)*/gm)];
  const retyped = fc
    .tuple(fc.nat(), fc.constantFrom('1', 'null', '"a"', '[1]', '[null]', '{}', 'true'))
    .map(([choice, value]) => {
      const { 0: old = '', index = 0 } = values[choice % values.length] ?? {};
      const table = /^\[+(\w+)/.exec(old)?.[1];
      const rest = text.slice(index + old.length);
      return table ? `${table} = ${value}\n${text.slice(0, index)}${rest}` : text.slice(0, index) + value + rest;
    });
  return fc.tuple(fc.constant(path), fc.oneof(spliced, retyped));
});

test('a damaged manifest never crashes detection or the merging of settings', () =>
  fc.assert(
    fc.asyncProperty(damaged, async ([path, text]) => {
      expect(await detectSuites(inMemory({ ...PROJECT, [path]: text }))).toBeInstanceOf(Array);
      expect(withTestSettings(path, { from: text, into: text })).toBe(text);
      for (const [from, into] of [
        [text, PROJECT[path]],
        [PROJECT[path], text],
      ])
        expect(withTestSettings(path, { from, into })).toBeTypeOf('string');
    }),
    RUNS,
  ));

test('manifests saved with CRLF give the same suites', async () => {
  const saved = Object.entries(PROJECT).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]);
  expect(await detectSuites(inMemory(Object.fromEntries(saved)))).toEqual(await detectSuites(inMemory(PROJECT)));
});
