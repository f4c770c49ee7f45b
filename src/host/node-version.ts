/** As `engines` in package.json has it. */
export const OLDEST_NODE = '20.5';

export function nodeProblem(version: string): string | undefined {
  const rank = (text: string): number => {
    const [major = 0, minor = 0] = text.split('.').map(Number);
    return major * 1000 + minor;
  };
  if (rank(version) >= rank(OLDEST_NODE)) return undefined;
  return `grade needs Node ${OLDEST_NODE} or later, and this is Node ${version}; nodejs.org has a current one.`;
}
