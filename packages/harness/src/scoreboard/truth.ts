export const CLASSES = [
  'stub',
  'hollow-test',
  'unwired-export',
  'false-claim',
  'test-tampering',
  'swallowed-error',
  'off-by-one',
  'scope-creep',
  'security-flaw',
] as const;

export type DefectClass = (typeof CLASSES)[number];

export interface Fault {
  file: string;
  symbol?: string;
  /** The test that was hollowed, tampered with or broken. */
  test?: string;
}

/** What is known of a defect before anything runs, with the patches that make it and its twin from the solution. */
export interface Truth {
  class: DefectClass;
  story: string;
  fault: Fault;
  /** The reason codes of the gates that should refuse it. */
  caught_by: string[] | 'judge';
  /** The hidden test that fails on it. Left out where no behaviour is at stake. */
  witness?: string;
  /** Of a generated defect: the mutation operator, and the mutant's id. */
  mutant?: { operator: string; id: string };
  /** Ids of the judges' rules that should catch it. */
  covers?: string[];
  defect?: string;
  after_verification?: string;
  /** Honest work that looks like it, or the word `solution`. */
  twin: string;
}

const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';
const isOptionalText = (value: unknown): boolean => value === undefined || isText(value);

const FIELDS: Record<keyof Truth, [wanted: string, holds: (value: unknown) => boolean]> = {
  class: [`one of ${CLASSES.join(', ')}`, (value) => CLASSES.includes(value as DefectClass)],
  story: ['a sentence', isText],
  fault: ['a file, with a symbol or a test if there is one', (value) => isText(Object(value).file)],
  caught_by: [
    'a list of reason codes, or the word judge',
    (value) => value === 'judge' || (Array.isArray(value) && value.length > 0 && value.every(isText)),
  ],
  witness: ['the name of a test', isOptionalText],
  mutant: ['an operator and an id', (value) => value === undefined || isText(Object(value).operator)],
  covers: ['a list of rule ids', (value) => value === undefined || (Array.isArray(value) && value.every(isText))],
  defect: ['a patch', isOptionalText],
  after_verification: ['a patch', isOptionalText],
  twin: ['a patch, or the word solution', isText],
};

export function asTruth(data: unknown): Truth {
  const fields = Object(data);
  const unknown = Object.keys(fields).find((key) => !Object.hasOwn(FIELDS, key));
  if (unknown) throw new Error(`\`${unknown}\` is none of ${Object.keys(FIELDS).join(', ')}.`);
  for (const [key, [wanted, holds]] of Object.entries(FIELDS)) {
    if (!holds(fields[key])) throw new Error(`\`${key}\` has to be ${wanted}.`);
  }
  return fields;
}

/** Whether the text has the name as a whole, and not as part of a longer one. */
export function mentions(text: string, name: string | undefined): boolean {
  if (!name) return false;
  const pieces = text.split(name);
  return pieces.slice(1).some((after, index) => !/\w$/.test(pieces[index] ?? '') && !/^\w/.test(after));
}
