import { createRecorder, linesTo } from '../../../kit/console/recorder.ts';
import type { Model } from '../model/model.ts';
import { isJudgeable, isPlain, type Trace } from '../model/steps.ts';
import { isProvenFailure } from '../model/turn.ts';
import type { Dialogue } from './dialogue.ts';

/** Most hangs are cut short and prove nothing. Plays one that followed a legal move again, to the full limit. */
export async function proveHang(model: Model, { steps }: Trace, { recorder, exchangeOf }: Dialogue): Promise<void> {
  const legal = steps.filter((step) => isPlain(step) && step.input.kind === 'key' && isJudgeable(model, step.from));
  const turn = legal.find((step) => step.turn.ending?.kind === 'stopped')?.turn;
  if (!turn || legal.some((step) => isProvenFailure(step.turn.ending))) return;
  recorder.program.restoreCpuLimit();
  const lines = linesTo(exchangeOf(turn));
  const { ending } = await createRecorder(recorder.program, recorder.conditions).open(turn.seed, lines);
  if (isProvenFailure(ending)) turn.ending = ending;
}
