import type { Evidence } from '../../api/findings.ts';
import type { Model } from '../../api/model.ts';
import type { Frame } from '../../api/transcript.ts';

/** A model that can say what a reader of its frames needs to know. */
export interface Illustrator<Script = unknown> {
  /** `shown` has the frame that the replay shows as right, for each turn from 0. */
  illustrate?(script: Script, shown: Frame[]): Pick<Evidence, 'legend' | 'headings'>;
}

export function illustrated(model: Model & Illustrator, script: unknown, evidence: Evidence): Evidence {
  const { frames = [], expected } = evidence;
  const shown = expected ? [...frames, expected] : frames;
  return shown.length > 0 ? { ...evidence, ...model.illustrate?.(script, shown) } : evidence;
}
