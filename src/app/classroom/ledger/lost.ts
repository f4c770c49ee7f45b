import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { UsageError } from '../../../api/errors.ts';
import { readSheet } from '../csv.ts';
import { newRecord, type StudentRecord, UNKNOWN_HAND_IN } from './record.ts';

/**
 * What the class's tables still say of students who have no readable record: those in `damaged`, and any other that
 * the tables list and `isAccountedFor` does not know.
 */
export function lostRecords(
  folder: string,
  damaged: string[],
  isAccountedFor: (slug: string) => boolean,
): StudentRecord[] {
  const listed = new Map(
    tableIn(join(folder, 'grades.csv')).flatMap((row) => {
      const slug = /^students\/([\p{L}\p{N}_-]+)\.html$/u.exec(row.report ?? '')?.[1];
      return slug ? [[slug, row] as const] : [];
    }),
  );
  const slugs = [...new Set([...damaged, ...listed.keys()])].filter((slug) => !isAccountedFor(slug));
  const histories = group(slugs.length > 0 ? tableIn(join(folder, 'history.csv')) : [], ({ student }) => student);
  return slugs.map((slug) => {
    const { student: name = slug, id = '' } = listed.get(slug) ?? {};
    const history = (histories.get(name) ?? []).map((line) => ({
      at: line.graded_at ?? '',
      score: line.score ? Number(line.score) : null,
      status: line.status ?? '',
      because: line.what_changed?.split(' ').filter(Boolean) ?? [],
    }));
    return { ...newRecord({ key: `lost ${slug}`, name, id, slug }), history, shown: UNKNOWN_HAND_IN };
  });
}

export function isLost({ key }: Pick<StudentRecord, 'key'>): boolean {
  return key.startsWith('lost ');
}

function tableIn(path: string): Record<string, string | undefined>[] {
  if (!existsSync(path)) return [];
  try {
    const [heading, ...rows] = readSheet(path).rows;
    return rows.map(({ cells }) => Object.fromEntries(heading?.cells.map((title, at) => [title, cells[at]]) ?? []));
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}
