import type { Reason, Report } from '../report.ts';
import { detailLines, plain } from './parts.ts';

/** SARIF 2.1.0. What a person accepted is a suppressed result. */
export function formatSarif({ reasons, warnings, accepted, facts }: Report): string {
  const results = [
    ...reasons.map((reason) => resultOf(reason, 'error')),
    ...warnings.map((reason) => resultOf(reason, 'warning')),
    ...accepted.map((reason) => ({
      ...resultOf(reason, 'error'),
      suppressions: [{ kind: 'external', status: 'accepted' }],
    })),
  ];
  const rules = [...new Set([...reasons, ...warnings, ...accepted].map(ruleIdOf))].map((id) => ({ id }));
  const log = {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'PAN', rules } }, results, properties: { facts } }],
  };
  return JSON.stringify(log, null, 2);
}

function ruleIdOf({ code, rule }: Reason): string {
  return rule ? `${code}/${rule}` : code;
}

function resultOf(reason: Reason, level: 'error' | 'warning'): object {
  const { message, detail, fix, file, line } = reason;
  // In SARIF messages, square brackets make a link and braces a placeholder.
  const text = plain([message, ...detailLines(detail), fix].join('\n'))
    .replace(/[[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
  // Code scanning drops a result that has no location, so one about the whole change points at the root.
  const artifactLocation = { uri: (file ?? '.').split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
  const physicalLocation = { artifactLocation, region: { startLine: line ?? 1 } };
  return { ruleId: ruleIdOf(reason), level, message: { text }, locations: [{ physicalLocation }] };
}
