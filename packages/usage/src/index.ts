export {
  type Bill,
  billOf,
  billsBy,
  type CapRefusal,
  checkCap,
  DIMENSIONS,
  type Dimension,
  formatBill,
  formatCount,
  formatUsd,
  howToPrice,
  type Share,
} from './bill.ts';
export { dayOf, type Labels, plainPhase, type Row, startOfDay } from './entries.ts';
export { type Forecast, type ForecastRequest, forecast } from './forecast.ts';
export { CostLedger, type Filter } from './ledger.ts';
export { PRICES_DATE, type Rate } from './price-list.ts';
export { listPrices, Rates } from './rates.ts';
export { countTokens, groupBy, HOST, MAIN, sumTokens, type Tokens, tokensFrom, type Usage } from './tokens.ts';
