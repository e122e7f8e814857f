// The entry for recording a judge's report. It loads git only to look up lines that a change removed.
export { isVerification, type RecordedReport, recordReport } from './record.ts';
