export const MEGABYTE = 2 ** 20;

/** docs/platforms.md says what has to fit. */
const DEFAULT_MB = 256;

export interface CacheLimit {
  bytes: number;
  /** Why the user's own limit is not in force. The cache only saves time, so that stops no run. */
  problem?: string;
}

export function cacheLimit(): CacheLimit {
  const stated = process.env.GRADE_CACHE_MB?.trim();
  if (stated && /^\d{1,9}$/.test(stated)) return { bytes: Number(stated) * MEGABYTE };
  const problem = `GRADE_CACHE_MB is "${stated}", but must be a whole number of megabytes, such as 500. The limit stays ${DEFAULT_MB} MB.`;
  return { bytes: DEFAULT_MB * MEGABYTE, ...(stated && { problem }) };
}
