export { quoted } from './behaviours.ts';
export { type Rule, type RuleBook, type RuleSource, readRules } from './book.ts';
export { auditClaims, type Claims, ruleSourceOf, waiveUnclaimed } from './claims.ts';
export { delivers } from './delivery.ts';
export { type MutantResult, type PromptMutant, promptMutant, weighMutant } from './mutant.ts';
export { claimsText, mutantText } from './report.ts';
export { oneLine, sentencesIn } from './sentences.ts';
