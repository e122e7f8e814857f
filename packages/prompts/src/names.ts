export const AGENT_NAMES = ['pan-planner', 'pan-executor', 'pan-verifier'] as const;
export const COMMAND_NAMES = ['plan-phase', 'exec-phase', 'verify-phase'] as const;
