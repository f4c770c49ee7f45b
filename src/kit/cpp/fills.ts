import type { Trial } from '../../api/trial.ts';

export type Fill = NonNullable<Trial['unset']>['fill'];

/** As an int, 0xbebebebe is negative and 0x3e3e3e3e positive; a test such as `left > 0` sees only one of them. */
export const FILL_BYTES: Record<Fill, number> = { negative: 0xbe, positive: 0x3e };

/** Zeros and each fill in turn. */
export function nthFill(index: number): Fill | undefined {
  return ([undefined, 'negative', 'positive'] as const)[index % 3];
}
