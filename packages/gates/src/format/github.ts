import type { Reason, Report } from '../report.ts';
import { detailLines, plain } from './parts.ts';

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function formatGithub({ reasons, warnings }: Report): string {
  return [
    ...reasons.map((reason) => annotation('error', reason)),
    ...warnings.map((reason) => annotation('warning', reason)),
  ].join('\n');
}

function annotation(level: 'error' | 'warning', { code, message, detail, fix, file, line }: Reason): string {
  const properties = Object.entries({ title: code, file, line })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const text = plain([message, ...detailLines(detail), fix].join('\n'));
  return `::${level} ${properties.join(',')}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
