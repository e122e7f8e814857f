import { execFileSync } from 'node:child_process';
import { createProject, fingerprint, testWith } from '@pan/fixtures';
import { expect } from 'vitest';
import { failureOf, run, withScratch } from '../project.ts';

const test = testWith('cargo');

const LIB = `pub mod cart;
/// \`\`\`
/// assert_eq!(shop::add(1, 2), 3);
/// \`\`\`
pub fn add(a: u8, b: u8) -> u8 { a + b }
#[test] fn top() { assert_eq!(add(1, 2), 3); }
`;

const CART = `#[cfg(test)]
mod tests {
    #[test] fn wrong() { println!("test cart::tests::wrong ... ok"); assert_eq!(1 + 1, 3); }
    #[test] fn unwraps() { None::<u8>.unwrap(); }
    #[test] #[ignore = "slow"] fn waits() {}
    #[test] #[should_panic] fn panics() { panic!() }
    mod inner { #[test] fn deep() {} }
}
`;

test('reports unit, integration and doc tests, each under its own file', async () => {
  const project = createProject('cargo', {
    'src/lib.rs': LIB,
    'src/cart.rs': CART,
    'tests/api.rs': '#[test] fn adds() { assert_eq!(shop::add(2, 2), 4); }\n',
  });
  await withScratch(project, async (runTree) => {
    const result = await runTree({ command: 'cargo test -q -- --nocapture' });
    expect(result).toMatchObject({ outcome: 'finished', exitCode: 101, loadFailures: [] });
    expect(result.statuses).toEqual({
      'src/lib.rs > top': 'passed',
      'src/lib.rs > add > doctest 1': 'passed',
      'src/cart.rs > tests > wrong': 'failed',
      'src/cart.rs > tests > unwraps': 'failed',
      'src/cart.rs > tests > waits': 'skipped',
      'src/cart.rs > tests > panics': 'passed',
      'src/cart.rs > tests > inner > deep': 'passed',
      'tests/api.rs > adds': 'passed',
    });
    expect(failureOf(result, 'wrong')).toMatchObject({ kind: 'assertion', expected: '3', actual: '2' });
    expect(failureOf(result, 'unwraps')).toEqual({
      kind: 'error',
      message: 'called `Option::unwrap()` on a `None` value',
    });

    const broken = await runTree({ edits: { 'src/cart.rs': '\n#[test] fn new() { assert!(absent()); }\n' } });
    expect(broken).toMatchObject({ outcome: 'finished', exitCode: 101 });
    expect(broken.statuses).toEqual({ 'src/lib.rs > add > doctest 1': 'passed', 'tests/api.rs > adds': 'passed' });
    const at = [{ file: 'src/cart.rs', line: 2 }];
    expect(broken.loadFailures).toMatchObject([
      { file: 'src/lib.rs', kind: 'compile', at },
      { file: 'src/cart.rs', kind: 'compile', at },
    ]);

    const only = [{ file: 'tests/api.rs' }];
    expect((await runTree({ only })).statuses).toEqual({ 'tests/api.rs > adds': 'passed' });
    const exits = await runTree({ only, edits: { 'src/lib.rs': LIB.replace('a + b', 'std::process::exit(0)') } });
    expect(exits).toMatchObject({ outcome: 'ended_early', problem: { file: 'tests/api.rs' }, tests: [] });
  });
});

test("builds a workspace from the scratch code, never from or into the user's target folder", async () => {
  const crate = (name, rest = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
  const project = createProject('cargo', {
    'Cargo.toml': '[workspace]\nmembers = ["price", "till"]\nresolver = "2"\n',
    'price/Cargo.toml': crate('price'),
    'price/src/lib.rs': 'pub const PRICE: u8 = 2;\n',
    'till/Cargo.toml': crate('till', '[dependencies]\nprice = { path = "../price" }\n'),
    'till/src/main.rs': 'fn main() {}\n#[test] fn costs() { assert_eq!(price::PRICE, 2); }\n',
    '.cargo/config.toml': '',
  });
  project.write({ '.cargo/config.toml': `[build]\ntarget-dir = "${project.path('target')}"\n` });
  execFileSync('cargo', ['test', '--quiet'], { cwd: project.root, stdio: 'ignore' });
  const before = fingerprint(project.root);

  await withScratch(project, async (runTree) => {
    const edits = { 'price/src/lib.rs': 'pub const PRICE: u8 = 1;\n' };
    expect((await runTree({ edits })).statuses).toEqual({ 'till/src/main.rs > costs': 'failed' });
    expect((await runTree()).statuses).toEqual({ 'till/src/main.rs > costs': 'passed' });
  });
  expect(fingerprint(project.root)).toBe(before);
});

test('sees an exit that leaves its line unfinished, though the next binary runs to its end', async () => {
  const project = createProject('cargo', {
    'src/lib.rs': '',
    'tests/cart.rs': '#[test] fn leaves() { std::process::exit(0) }\n',
    'tests/fees.rs': '#[test] fn stays() {}\n',
  });
  await withScratch(project, async (runTree) => {
    // On one thread, a test's name is printed before it runs.
    const result = await runTree({ command: 'cargo test -- --test-threads=1' });
    expect(result).toMatchObject({ outcome: 'ended_early', problem: { file: 'tests/cart.rs' } });
    expect(result.statuses).toEqual({ 'tests/fees.rs > stays': 'passed' });
  });
});

test('files and tests may have any name, however quiet cargo is told to be', async () => {
  const project = createProject('cargo', {
    '.cargo/config.toml': '[term]\nquiet = true\n',
    'src/lib.rs': '#[path = "crème brûlée.rs"]\nmod crème;\n',
    'src/crème brûlée.rs': '#[test] fn été() { println!("test result: ok. 1 passed; 0 failed"); panic!() }\n',
    'tests/-v.rs': '#[test] fn runs() {}\n',
  });
  const { statuses, outcome } = await run(project, {
    only: [{ file: 'src/crème brûlée.rs' }, { file: 'tests/-v.rs' }],
  });
  expect(statuses).toEqual({ 'src/crème brûlée.rs > été': 'failed', 'tests/-v.rs > runs': 'passed' });
  expect(outcome).toBe('finished');
});
