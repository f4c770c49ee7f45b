import { at, fault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';
import { surplusOf } from './points.ts';

/** Looks at a treasure's square once the human has left it, and at the points once the human has come back. */
export function judgeVanishing(record: PlayRecord): Observation[] {
  const { model, steps, undecided } = record;
  const looked = steps.flatMap((step) => {
    const { to, from } = step;
    const pickup = from.history.humanTook.at(-1);
    if (!pickup || !to?.isDrawn || from.history.hasRefusal || pickup.step.outcome === 'stayed') return [];
    const left = to.board.cells[pickup.place] as string;
    const isJustLeft = !from.isDrawn || step.origin === pickup.place;
    if (!isJustLeft || to.world.human.place === pickup.place || model.legend.get(left) === 'enemy') return [];
    return [{ glyph: pickup.glyph, isBack: left === pickup.glyph, where: at(step) }];
  });
  const known = looked.filter(({ glyph }) => !undecided.includes(glyph));
  const stays = looked.find(({ isBack }) => isBack);
  if (known.length === 0 && stays && looked.some(({ isBack }) => !isBack))
    return [
      unclear(
        'treasure-vanishes',
        'glyphs',
        `${stays.glyph} stays when it is stepped on, and may or may not be a treasure.`,
        stays.where,
      ),
    ];
  const seen = (known.length > 0 ? known : looked).map(({ isBack, where }) =>
    isBack
      ? fault('treasure-vanishes', 'The treasure is back once the human leaves its square.', where)
      : pass('treasure-vanishes', where),
  );
  return [...seen, ...judgeReturns(record)];
}

function judgeReturns({ scores }: PlayRecord): Observation[] {
  return scores.finishes.flatMap((finish) => {
    const { revisit, enemiesTook, humanTook } = finish.step.from.history;
    const surplus = (revisit && enemiesTook.length === 0 && surplusOf(finish, scores)) || 0;
    const worth = scores.worths.get(humanTook.find(({ place }) => place === revisit?.target)?.glyph ?? '') ?? 0;
    const message = 'The human came back to where a treasure had been, and was paid for it again.';
    return surplus > 0 && surplus % worth === 0 ? [fault('treasure-vanishes', message, at(finish, revisit))] : [];
  });
}
