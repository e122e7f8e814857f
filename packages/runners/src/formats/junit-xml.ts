import { OUTSIDE_TESTS } from '../run/report.ts';
import type { Failure, TestResult } from '../types.ts';

export interface JunitCase {
  name: string;
  className: string;
  /** The enclosing `testsuite` elements' names. */
  suites: string[];
  file: string | undefined;
  line: number | undefined;
  status: TestResult['status'];
  failure: Failure | undefined;
}

interface Element {
  [child: string]: Element[] | string | undefined;
}

const children = (element: Element, name: string): Element[] => (Array.isArray(element[name]) ? element[name] : []);
const attribute = (element: Element, name: string): string | undefined => element[`@${name}`] as string | undefined;

/** Throws unless the XML is well formed, since a report that is cut short would read as one with fewer tests. */
export async function parseJunit(xml: string): Promise<JunitCase[]> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    alwaysCreateTextNode: true,
    parseTagValue: false,
    htmlEntities: true,
    stopNodes: ['*.system-out', '*.system-err', '*.properties'],
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const document: Element = parser.parse(xml, true);
  return [document, ...children(document, 'testsuites')].flatMap((element) => casesIn(element, [], undefined));
}

/** Says what kind of failure an exception is, and picks out the values in the wording of JUnit and its kin. */
export function failureFrom(type: string, message: string, isAssertion: boolean): Failure {
  if (/Timeout|TimedOut/.test(type)) return { kind: 'timeout', message };
  if (!isAssertion) return { kind: 'error', message: [type, message].filter(Boolean).join(': ') };
  const [, expected, actual] = /expected: ?<(.*)> but was: ?<(.*)>/s.exec(message.slice(0, 4000)) ?? [];
  return { kind: 'assertion', message, ...(expected !== undefined && actual !== undefined && { expected, actual }) };
}

function casesIn(element: Element, suites: string[], file: string | undefined): JunitCase[] {
  const ofSuite = 'error' in element || 'failure' in element ? [{ ...element, '@name': OUTSIDE_TESTS }] : [];
  const own = [...children(element, 'testcase'), ...ofSuite].map((testcase): JunitCase => {
    const [failed] = children(testcase, 'failure');
    const problem = failed ?? children(testcase, 'error')[0];
    const message = problem && (attribute(problem, 'message') ?? `${problem['#text'] ?? ''}`);
    const isSkipped =
      'skipped' in testcase || /^(?:notrun|disabled|skipped)$/.test(attribute(testcase, 'status') ?? '');
    return {
      name: attribute(testcase, 'name') ?? '',
      className: attribute(testcase, 'classname') ?? '',
      suites,
      file: attribute(testcase, 'file') ?? file,
      line: Number(attribute(testcase, 'line')) || undefined,
      status: problem ? 'failed' : isSkipped ? 'skipped' : 'passed',
      failure: problem && failureFrom(attribute(problem, 'type') ?? '', message ?? '', failed !== undefined),
    };
  });
  const nested = children(element, 'testsuite').flatMap((suite) =>
    casesIn(suite, [...suites, attribute(suite, 'name') ?? ''], attribute(suite, 'file') ?? file),
  );
  return [...own, ...nested];
}
