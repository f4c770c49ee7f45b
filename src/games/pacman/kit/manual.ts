import { codeBlock, definitionOf } from '../../../api/kit-constants.ts';
import { apiOf, signatureOf } from '../program/api.ts';
import { COURSE_IO_FILE, GAME_FILE, HEADER_FILE } from '../program/choose-files.ts';
import type { Settings } from '../settings.ts';
import { headerConstants } from './header.ts';

/** What a student is to write, for the kit's README. */
export function manualOf(settings: Settings): string {
  const { globalVariable } = settings.deductions;
  const globals =
    globalVariable > 0 ? ` Each global variable that is not \`const\` costs ${globalVariable} points.` : '';
  return `Write these functions in \`${GAME_FILE}\`, which includes \`${HEADER_FILE}\`, and hand in both files. Add what you need to \`Game\`,
but keep its members, the two enums, and each function's name and parameters.${globals}

${codeBlock(apiOf(settings).map((api) => `${signatureOf(api)};  // Part ${api.part}`))}

The header has this year's numbers, and the characters that \`grid\` holds. An empty cell is a space.

${codeBlock(headerConstants(settings).map(definitionOf))}

To play your game, write a \`main.cpp\` that includes \`${COURSE_IO_FILE}\`, sets up a board and calls \`PlayGame\`. Build it with
\`g++ -std=c++17 ${GAME_FILE} main.cpp -o lab6\`. The grader never runs your \`main\`; it calls your functions itself.`;
}
