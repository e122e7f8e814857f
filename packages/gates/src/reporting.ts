// The entry for building and printing reports. It loads neither git, the parsers nor the test runners.
export { formatReport, type ReportFormat } from './format/index.ts';
export { formatReasons } from './format/text.ts';
export {
  type ExcerptLine,
  type Fact,
  notApplicable,
  type Outcome,
  outcomeOf,
  type Reason,
  type Report,
} from './report.ts';
export { acceptFlag } from './wording.ts';
