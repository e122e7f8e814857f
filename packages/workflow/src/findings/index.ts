// The entry for recording a judge's report. It loads git only for a grave finding, or a quotation that it cannot find.
export { type RecordedReport, recordJudgement } from './record.ts';
