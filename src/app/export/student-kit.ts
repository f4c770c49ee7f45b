import type { Files } from '../../api/game.ts';
import { kitWithConstants } from '../../api/kit-constants.ts';
import type { Scenario } from '../../api/scenario.ts';
import { count, shellWord } from '../../api/words.ts';
import { type Assignment, PROVIDED_FOLDER, withWaivedScenarios } from '../../core/assignment.ts';
import { withOwnRules } from '../../core/scenario/own-rules.ts';
import { loadSuite } from '../games/scenarios.ts';
import type { Export } from './archive.ts';
import { courseFiles } from './course-files.ts';

const ALL_HIDDEN =
  'Every scenario is hidden, so students cannot grade with this kit. Leave at least one for them to see.';

/** What students may see of an assignment, with the game's templates and a README. */
export function studentKit(assignment: Assignment): Export {
  const course = courseFiles(assignment, 'student');
  const kit = assignment.game.kit?.(assignment) ?? kitWithConstants(assignment.settings.constants, '');
  const files = { ...course.files, ...kit.files };
  const suite = loadSuite(assignment);
  const shown = suite.filter(({ hidden }) => !hidden);
  const rubric = withOwnRules(withWaivedScenarios(assignment, suite), shown);
  return {
    files: { ...files, 'README.md': readme(rubric, shown, files, kit.manual) },
    notes: [...(course.notes ?? []), ...(kit.notes ?? []), ...(shown.length > 0 ? [] : [ALL_HIDDEN])],
  };
}

function readme(assignment: Assignment, [example]: Scenario[], files: Files, manual: string): string {
  const starters = [PROVIDED_FOLDER, 'template'].filter((folder) =>
    Object.keys(files).some((path) => path.startsWith(`${folder}/`)),
  );
  const copying = starters.map((folder) => ` && cp -Rn ${folder}/. ../work`).join('');
  const steps = [
    ['Install `grade` as your course says, and check that it works here.', 'grade doctor'],
    ['Make a folder for your work beside this one, and write your program there.', `mkdir -p ../work${copying}`],
    ['Grade it as often as you like. The report says what is wrong, and where.', 'grade ../work --assignment .'],
    example && [
      'See what should happen in a scenario that it names.',
      `grade show ${shellWord(example.id)} --assignment .`,
    ],
    ['Hand in your own files, and not this kit. Grade what you hand in first.', 'grade <your zip> --assignment .'],
  ].filter((step) => step !== undefined);
  const sections = [
    `# ${assignment.title}`,
    `This kit holds this year's rules and scenarios. \`grade\` uses it only when you give \`--assignment\`. The course may grade
with more scenarios than are here.`,
    '## Steps',
    'Unpack the kit into a folder of its own, and run these commands there.',
    ...steps.map(([what, command], index) => `${index + 1}. ${what}\n\n   \`\`\`sh\n   ${command}\n   \`\`\``),
    ...(manual ? ['## What to write', manual] : []),
    '## What earns points',
    pointsList(assignment),
  ];
  return `${sections.join('\n\n')}\n`;
}

function pointsList({ statements, shares, manual, extraCredit, waive }: Assignment): string {
  const rules = Object.entries(statements).map(([id, statement]) => {
    const points = shares.reduce((sum, share) => sum + (share.id === id ? share.maxPoints : 0), 0);
    const worth = `${count(points, 'point')}${waive.includes(id) ? ', waived: given to everyone' : ''}`;
    return `- \`${id}\` (${worth}): ${statement.replace(/\s*\n\s*/g, ' ')}`;
  });
  const marks = (byName: Record<string, number>, kind: string): string[] =>
    Object.entries(byName).map(([name, points]) => `- \`${name}\` (${count(points, 'point')}): ${kind} by a person.`);
  return [...rules, ...marks(manual, 'Given'), ...marks(extraCredit, 'Extra credit, given')].join('\n');
}
