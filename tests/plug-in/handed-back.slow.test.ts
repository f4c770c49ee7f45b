import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { classOf, under } from '../support/class.ts';
import { folderWith, grade, testOnLinux } from '../support/index.ts';
import { courseWith, solutionWith } from '../support/plug-in.ts';

const TELLING = `
const examine = async ({ isHandedBack }) => ({
  checks: [], causes: [], coverage: [], deductions: [], review: [], provenance: {},
  notes: [isHandedBack ? 'Read elsewhere.' : 'Read here.'],
});
export default { ...played, examine };
`;

testOnLinux()('a game is told when its report will be read on another machine', async () => {
  const course = courseWith([['game.js', 'export default ', 'const played = ']]);
  appendFileSync(join(course, 'game.js'), TELLING);
  const flags = ['--assignment', course];
  const words = [folderWith(solutionWith()), ...flags];
  expect((await grade(words)).stdout).toContain('Read here.');
  expect((await grade([...words, '--format', 'gradescope'])).stdout).toContain('Read elsewhere.');
  const results = classOf(folderWith(under('ada/', solutionWith())), ...flags);
  await results.run();
  expect(results.read('students/ada.html')).toContain('Read elsewhere.');
});
