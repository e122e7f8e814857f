/** A plugin's agents carry its name in front of their own. */
export function ownName(agent: string | undefined): string | undefined {
  return agent?.replace(/^.*[:/]/, '');
}
