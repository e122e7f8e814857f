export { newPhaseFile, nextPlanId, phaseDirectory } from '@pan/planning';
