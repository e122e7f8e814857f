import { expect, test } from 'vitest';
import { liveCode } from '../../src/syntax/index.ts';

const IMPORT = "import { pay } from './pay.js';\n";

test.each([
  ['a.js', `${IMPORT}export const buy = () => 1; // pay later`],
  ['a.js', `${IMPORT}/*\npay();\n*/\nexport const buy = () => 1;`],
  ['a.js', `${IMPORT}function settle() { pay(); settle(); }\n// settle\nexport const buy = () => 1;`],
  ['a.js', `${IMPORT}const settle = () => pay();\nexport const buy = () => 'settle';`],
  ['a.js', "const { pay, tax } = require('./bank.js');\nexports.buy = () => tax();"],
  ['a.py', '"""Calls pay."""\nfrom bank import pay\n\ndef buy():\n    """And pay."""\n    return 1  # pay()\n'],
  ['a.go', 'package a\n\nfunc Buy() int { return 1 /* pay() */ }\n'],
  ['a.rs', 'use crate::bank::{pay, tax};\npub fn buy() { tax() }\n'],
  ['A.java', 'import static shop.Bank.pay;\nclass A { void buy() {} }\n'],
])('%s does not wire pay: %j', async (path, text) => expect(await liveCode(path, text)).not.toMatch(/pay\b/));

test.each([
  ['a.js', "import { pay as settle } from './bank.js';\nexport const buy = () => settle();"],
  ['a.js', `${IMPORT}export { pay };`],
  ['a.js', "export { pay } from './bank.js';"],
  ['a.js', "export * as pay from './bank.js';"],
  ['a.js', "import './pay.js';"],
  ['a.js', `${IMPORT}export const routes = { pay };`],
  ['a.js', `${IMPORT}function main() { pay(); }\nmain();`],
  ['a.js', `${IMPORT}export default function buy() { pay(); }`],
  ['a.js', "export const buy = () => fetch('https://shop.example/#pay');"],
  ['page.js', 'function onClick() { pay(); }'],
  ['a.jsx', "import { Button } from './pay.jsx';\nexport const Cart = () => <Button />;"],
  ['a.ts', "import type { Card } from './pay.ts';\nexport function buy(card: Card): void {}"],
  ['a.py', 'from shop import pay  # noqa: F401\n'],
  ['a.py', 'import shop.pay\n'],
  ['a.py', 'from bank import pay\nprint(f"{pay()}")\n'],
  ['a.py', 'QUERY = """select pay from orders"""\n'],
  ['shop/__init__.py', 'from .bank import pay\n'],
  ['a.rs', 'pub use crate::bank::pay;\n'],
  ['a.rs', 'use crate::pay::Charge;\npub fn buy(card: u8) { card.charge() }\n'],
  ['A.java', 'import shop.pay.*;\nclass A {}\n'],
])('%s wires pay: %j', async (path, text) => expect(await liveCode(path, text)).toMatch(/pay\b/));
