import { posix } from 'node:path';
import { isCompilable, type SubmittedFile } from '../../../api/submission.ts';
import { excerpt, visibleLine } from '../../../api/visible.ts';
import { listed } from '../../../api/words.ts';
import { isDocument, misnamedSources } from '../../../host/submission/misnamed.ts';
import { errorsIn, missingHeaderIn } from '../diagnostics.ts';
import { baseName } from '../includes.ts';
import { oddCharacters, withInvisiblesDrawn } from './characters.ts';
import { symbolFaults } from './symbols.ts';

export { misnamedSources };

const CONTEXT = /^(In file included from | +from )|^\S.*: (In |At )|required from/;
const LONGEST_CONTEXT = 4;

/** The first line names the cause where the tool's own words hide it, since a class's summary shows little more. */
export function explainFailure(
  heading: string,
  messages: string,
  files: SubmittedFile[],
  supplied: SubmittedFile[] = [],
): string {
  const faulty = errorsIn(messages).map(({ path }) => path);
  // What a compiler says of a document is noise.
  const isNoise = files.some((file) => faulty.includes(file.path) && isDocument(file));
  const causes = [
    ...misnamedSources(files),
    ...supplied.flatMap(({ path }) =>
      isCompilable(path) ? [] : [`${posix.basename(path)} was not handed in, so the course's was used.`],
    ),
    ...(isNoise ? [] : [...missingFile(messages, files), ...oddCharacters(messages, files), ...symbolFaults(messages)]),
  ];
  const opening = visibleLine([heading, ...causes].join(' '));
  return isNoise || messages === '' ? opening : `${opening}\n${excerpt(withInvisiblesDrawn(fromFirstError(messages)))}`;
}

function missingFile(messages: string, files: SubmittedFile[]): string[] {
  const name = missingHeaderIn(messages);
  if (name === undefined) return [];
  const namesakes = files.flatMap(({ path }) => (baseName(path) === baseName(name) ? [path] : []));
  if (namesakes.length > 1) return [`There are different files that ${name} could mean: ${listed(namesakes)}.`];
  return [`It includes ${name}, which was not handed in and which this compiler does not have.`];
}

/** Warnings can fill the excerpt before the first error, and the last line of a failed link says nothing. */
function fromFirstError(messages: string): string {
  const all = messages.split('\n');
  const lines = all.filter((line) => !/ld returned \d+ exit status|linker command failed/.test(line));
  if (lines.join('').trim() === '') return messages;
  const error = errorsIn(lines.join('\n'))[0]?.whole;
  const first = lines.indexOf(error ?? '\0');
  if (first < 0) return lines.join('\n');
  const context = lines.slice(lines.findLastIndex((line, index) => index < first && !CONTEXT.test(line)) + 1, first);
  const kept =
    context.length > LONGEST_CONTEXT
      ? context.filter((line) => !/^(In file included| +) ?from \/|^\//.test(line))
      : context;
  return [...kept.slice(-LONGEST_CONTEXT), ...lines.slice(first)].join('\n');
}
