const NUMBER = /(?<![\p{L}\d_#.+/]|\p{L}-(?=-))-?\d+(?:\.0+)?(?![\d_/%])/gu;
const UNIT = /^\s*(total )?(points?|pts?|score|gold|coins?)\b/i;
const NOT_A_SCORE =
  /\b(turns?|moves?|steps?|rounds?|li(fe|ves)|time|seconds?|health|hp|level|row|col(umn)?)\b[^,;|]{0,12}$/i;
const NAME_BEFORE_NUMBER = /\b(enemy|player|ghost|monster|clown|bot|npc)\s*$/i;

/** The numbers that are someone's points, keyed by the words before them. An earlier repeat of a key gets a `+`. */
export function scoresIn(lines: string[], hinted?: RegExp): Map<string, number> {
  const scores = new Map<string, number>();
  for (const { label, value } of lines.flatMap((line) => scoresInLine(line, hinted)).reverse()) {
    let key = label;
    while (scores.has(key)) key += '+';
    scores.set(key, value);
  }
  return scores;
}

/** Every number that could be a score under some wording. */
export function numbersIn(lines: string[]): number[] {
  return lines.flatMap((line) => (line.match(/(?<![\p{L}\d_])\d+/gu) ?? []).map(Number));
}

function scoresInLine(line: string, hinted?: RegExp): { label: string; value: number }[] {
  const found: { label: string; value: number }[] = [];
  let from = 0;
  for (const match of line.matchAll(hinted ?? NUMBER)) {
    const digits = match[1] ?? match[0];
    const start = match.index + match[0].lastIndexOf(digits);
    const [before, after] = [line.slice(from, start), line.slice(start + digits.length)];
    if (!hinted && !isScore(before, after)) continue;
    const label = before.replace(/^\s*(points?|pts?)\b|^\s*\d+[.)]/i, '').replace(/[^\p{L}\p{So}\d]/gu, '');
    // "Name-100" is a dash and not a minus.
    found.push({ label, value: /\S$/.test(before) ? Math.abs(Number(digits)) : Number(digits) });
    from = start + digits.length;
  }
  return found;
}

function isScore(before: string, after: string): boolean {
  const leadsToScore = /^\s*(\w+\s*)?[:=]\s*-?\d/.test(after);
  if (leadsToScore && (NAME_BEFORE_NUMBER.test(before) || !/([:=]|has)\s*$/.test(before))) return false;
  if (UNIT.test(after)) return true;
  if (NOT_A_SCORE.test(before) || !/[\p{L}\p{So}]/u.test(before)) return false;
  if (/\b(points?|pts|score[ds]?)\W*$/i.test(before)) return true;
  if (NAME_BEFORE_NUMBER.test(before) && /\d/.test(after)) return false;
  return /^\s*([.!,;|)\]│║*]|$)/.test(after) ? !/\(\s*(\d+\s*,\s*)?$/.test(before) : /[:=]\s*$/.test(before);
}
