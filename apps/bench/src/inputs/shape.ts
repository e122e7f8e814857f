import { createHash } from 'node:crypto';

const WORDS = `account address audit badge balance basket batch booking budget carrier channel charge claim comment
contract coupon credit customer delivery deposit discount draft export feed filter gift import invoice journal label
ledger licence margin member message order parcel payment permit price profile quota rating receipt refund region
reminder report return review route schedule search session shelf stock supplier tariff ticket voucher`.split(/\s/);

/** A usual project has 20 phases. Everything else in an input grows in step with them. */
export const PHASES = { small: 8, large: 200 };
export type Size = keyof typeof PHASES;

export interface Phase {
  number: number;
  name: string;
  folder: string;
  requirement: string;
  isDone: boolean;
  plans: Plan[];
}

export interface Plan {
  id: string;
  source: string;
  test: string;
  /** The function that it delivers. */
  symbol: string;
}

export interface Shape {
  phases: Phase[];
  /** The first that is still to build. */
  current: Phase;
  /** `amount` for each phase, as the numbers from 0. */
  perPhase(amount: number): number[];
  /** The same key and seed always give the same number, below the bound. */
  draw(key: string, bound: number): number;
  words(key: string, amount: number): string;
  /** For the `{blanks}` of cases. */
  facts: object;
}

export interface ShapeOptions {
  seed: number;
  phases: number;
  plans?: number;
  /** By default, about half. */
  done?: number;
}

export function shapeOf({ seed, phases: total, plans = 5, done }: ShapeOptions): Shape {
  const bytes = (key: string): Buffer =>
    createHash('shake256', { outputLength: 256 }).update(`${seed} ${key}`).digest();
  const draw = (key: string, bound: number): number => bytes(key).readUInt32BE() % bound;
  const words = (key: string, amount: number): string =>
    Array.from(bytes(key).subarray(0, amount), (byte) => WORDS[byte % WORDS.length]).join(' ');

  const lastDone = done ?? Math.floor(total / 2) - 1 + draw('done', 3);
  const phases = upTo(total).map((index) => phaseOf(index + 1, words(`phase ${index}`, 2), plans, index < lastDone));
  const current = phases[lastDone] as Phase;
  const { number, name, folder, requirement } = current;
  return {
    phases,
    current,
    perPhase: (amount) => upTo(Math.ceil(amount * total)),
    draw,
    words,
    facts: { phase: number, next: number + 1, name, folder, requirement, plan: current.plans[0] },
  };
}

export function upTo(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function padded(number: number): string {
  return String(number).padStart(2, '0');
}

function phaseOf(number: number, name: string, plans: number, isDone: boolean): Phase {
  const slug = name.replace(' ', '-');
  return {
    number,
    name,
    folder: `.planning/phases/${padded(number)}-${slug}`,
    requirement: `REQ-${padded(number)}`,
    isDone,
    plans: upTo(plans).map((index) => {
      const id = `${padded(number)}-${padded(index + 1)}`;
      const symbol = `${name.split(' ')[0]}${number}x${index + 1}`;
      return { id, symbol, source: `src/${slug}/${id}.js`, test: `test/${id}.test.js` };
    }),
  };
}
