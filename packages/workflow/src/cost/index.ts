export { catchUp } from './catch-up.ts';
export { type Census, takeCensus } from './census.ts';
export { type Estimate, estimateCost, formatForecast } from './estimate.ts';
export { type CostReport, reportCost } from './report.ts';
