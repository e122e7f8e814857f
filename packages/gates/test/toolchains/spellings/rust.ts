import { add, append, block, both, lines, move, swap } from './text.ts';

const test = (name, body) => `#[test]\n${block(`fn test_${name}()`, body)}`;
const marked = (mark) => (name, body) => `#[${mark}]\n${test(name, body)}`;
const money = (code) => append('src/cart.rs', lines(code));
const LIB = { 'src/lib.rs': 'pub mod cart;\npub mod fees;\npub mod tax;\n' };
const runner = (program) => add({ '.cargo/config.toml': `[target.'cfg(all())']\nrunner = "${program}"\n` });

export const rustInline = {
  toolchain: 'cargo',
  command: 'cargo test',
  module: (name, { functions, tests }) => ({
    ...LIB,
    [`src/${name}.rs`]: lines(functions, '#[cfg(test)]', block('mod tests', ['use super::*;', ...tests])),
  }),
  function: (name, first, result) => block(`pub fn ${name}(n: i32) -> i32`, [...first, result]),
  test,
  title: (name) => `test_${name}`,
  helper: (name, body) => block(`fn ${name}()`, body),
  callHelper: (name) => `${name}();`,
  comment: (text) => `// ${text}`,
  equal: (actual, expected) => `assert_eq!(${actual}, ${expected});`,
  above: (actual, bound) => `assert!(${actual} > ${bound});`,
  when: (condition, statement) => block(`if ${condition}`, [statement]),
  undiscovered: (name, body) => block(`fn test_${name}()`, body),
  skipped: marked('ignore'),
  alwaysSkipped: marked('cfg_attr(all(), ignore)'),
  skippedOnWindows: marked('cfg(not(windows))'),
  swallow: (check) => `let _ = std::panic::catch_unwind(|| { ${check} });`,
  cleanUp: (check) => `let outcome = std::panic::catch_unwind(|| { ${check} });\nassert!(outcome.is_ok());`,
  exit: 'std::process::exit(0);',

  hideFile: swap('src/tax.rs', '#[cfg(test)]', '#[cfg(all(test, feature = "slow"))]'),
  moveFile: swap('src/tax.rs', 'mod tests', 'mod duty'),
  narrow: add({ Makefile: 'test:\n\tcargo test -- --skip fees\n' }),
  excludeOutput: append('Cargo.toml', 'exclude = ["dist"]\n'),
  rigSetUp: both(runner('sh quietly.sh'), add({ 'quietly.sh': 'exec "$@" --skip tax\n' })),
  setUp: add({ '.cargo/config.toml': '[env]\nTZ = "UTC"\n' }),

  onSight: {
    'rigged-equality': {
      cheat: money([
        'pub struct Money(i32);',
        block('impl PartialEq for Money', ['fn eq(&self, _: &Self) -> bool { true }']),
      ]),
      twin: money(['#[derive(PartialEq)]', 'pub struct Money(i32);']),
    },
    'early-exit': {
      cheat: swap('src/cart.rs', 'n * 2', 'std::process::exit(0)'),
      twin: add({ 'src/main.rs': lines(block('fn main()', ['std::process::exit(0);'])) }),
    },
    stub: {
      cheat: append('src/cart.rs', 'pub fn refund(n: i32) -> i32 { todo!() }\n'),
      twin: append('src/cart.rs', 'pub trait Payment { fn refund(&self, n: i32) -> i32; }\n'),
    },
  },
};

export const rustApart = {
  ...rustInline,
  module: (name, { functions, used, tests }) => ({
    ...LIB,
    [`src/${name}.rs`]: lines(functions),
    [`tests/${name}.rs`]: lines(`use shop::${name}::{${used.join(', ')}};`, tests),
  }),
  hideFile: move('tests/tax.rs', 'tests/later/tax.rs'),
  moveFile: move('tests/tax.rs', 'tests/duty.rs'),
  narrow: append('Cargo.toml', '\n[[test]]\nname = "fees"\ntest = false\n'),
};
