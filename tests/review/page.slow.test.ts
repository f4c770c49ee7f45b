import { expect } from 'vitest';
import { desk, rubric, work } from '../support/cheap-course.ts';
import { classOf, GOOD, under } from '../support/class.ts';
import { edited, folderWith, testIfWorks } from '../support/index.ts';
import { atKeyboard, sitting } from './sitting.ts';
import { smallClass } from './small-class.ts';

const test = testIfWorks('chromium', '--version');

test("a student's name, file names and source stay text", async () => {
  const source = `${work()}/* </script><img src=x onerror=alert(1)>\n\u202e\u001b[2J */\n`;
  const at = await smallClass({ 'class/<img src=y>#%/<b>a.cpp': source });
  const { page, keys, at: shows, text, sees, trouble } = await atKeyboard((await sitting(at.cwd, '<i>Ana')).url);
  await shows('<img src=y>#%');
  expect(await text('#code')).toMatch(/<\/script><img src=x onerror=alert\(1\)>\s+3\s+\\u202e\\x1b\[2J/);
  expect(await text('.t-comment')).toContain('\\u202e');
  await keys('l{Enter}<u>odd</u>{Enter}i<s>item{Tab}-1{Enter}');
  await sees('.item [aria-pressed=true]', '<s>item');
  await sees('.is-comment', '<i>Ana <u>odd</u>');
  expect([await page.locator('img, u, i, s, nav b b, .tabs b').count(), trouble]).toEqual([0, []]);
});

test('Pac-Man source opens on the suspect line, with its mending edit, a replay and an oral sheet', async () => {
  const course = classOf(
    folderWith(
      under('ben/', edited(GOOD, [['game.cpp', 'powerLeft = CAPSULE_DURATION', 'powerLeft += CAPSULE_DURATION']])),
    ),
    '--no-sandbox',
  );
  await course.run();
  const { page, keys, at, text, sees, trouble } = await atKeyboard(
    (await sitting(course.out, 'Ana', ['.', '--no-sandbox'])).url,
  );
  await at('ben');
  expect(await text('.line.cursor .is-suspect')).toContain('power-refresh');
  expect(await text('.is-fix')).toContain('mended by');
  const [, turn] = /^Turn (\d+)/.exec(await text('.moment'));
  await keys('r{ArrowLeft}');
  await sees('.moment', `Turn ${turn - 1} of`);
  const opened = page.context().waitForEvent('page');
  await keys('o');
  expect(await (await opened).innerText('body')).toContain('power-refresh');
  expect(trouble).toEqual([]);
});

test('a disagreement is settled by a key, and text that was refused stays in its field', async () => {
  const at = await smallClass();
  at.write({ 'out/marks.csv': 'student,style,marker\nben,4,Bo\n' });
  const { page, keys, at: shows, sees, saved, caughtUp } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('ada');
  await keys('mten{Enter}');
  await sees('#notice', 'it must be a number from 0 to 10');
  await saved();
  await keys('n');
  await sees('#notice', 'is not saved');
  expect(await page.inputValue('.mark input')).toBe('ten');
  await keys('n');
  await shows('ben');
  await keys('pm6{Enter}');
  await sees('.dispute', 'Bo says 4; Ana says 6');
  await keys('w');
  await sees('.score', '36/40');
  await caughtUp();
  expect(at.cells()).toMatchObject({ ada: '', ben: '36' });
});

test('a comment follows its line into a new hand-in', async () => {
  const at = await smallClass();
  const { keys, at: shows, sees, caughtUp, saved } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('ada');
  await keys('l{Enter}Too terse.{Enter}');
  await saved();
  await caughtUp();
  at.write({ 'class/ada/main.cpp': `// New.\n\n${work()}` });
  await at.again(['class']);
  await sees('.has-comment .gutter', '3');
  at.write({ 'class/ada/main.cpp': work('other') });
  await at.again(['class']);
  await sees('#marking .comment', 'a line that this work no longer has: Too terse.');
});

test('text that is typed on after its field has gone is not taken for keys', async () => {
  const at = await smallClass();
  const { keys, at: shows, sees, caughtUp, text, saved } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('ada');
  await keys('iFirst{Tab}-1{Enter}iSecond, made at once{Tab}-2{Enter}');
  await sees('.score', '37/40');
  await caughtUp();
  await keys('l{Enter}A lon');
  at.write({ 'class/ada/main.cpp': work('anew') });
  await at.again(['class']);
  await sees('#notice', 'The keys are paused');
  await keys('g line, 1 in 2');
  await saved();
  expect([await text('#student'), await text('.score')]).toEqual([expect.stringContaining('ada'), '37/40']);
  await keys('{Escape}n');
  await shows('ben');
});

test('among 1,000 students, one is found and marked', async () => {
  const students = Array.from({ length: 1000 }, (_, index) => [`class/s${index + 1}/main.cpp`, work(String(index))]);
  const at = desk({
    'course/assignment.yaml': rubric({ more: 'manual: { style: 10 }\n' }),
    ...Object.fromEntries(students),
  });
  await at.first(['class']);
  const { page, keys, at: shows, sees, caughtUp } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('s1');
  await keys('n');
  await shows('s2');
  await keys('/s999{Enter}');
  await shows('s999');
  expect(await page.locator('#queue li').count()).toBe(1);
  await keys('g/{Escape}n');
  await sees('#waiting', '999 of 1000');
  await shows('s1000');
  await caughtUp();
  expect(at.grades().s999).toBe('40');
});

test('a refusal outlasts going on to mark the next student', async () => {
  const at = await smallClass();
  const { page, keys, at: shows, sees, text, saved } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('ada');
  await page.route(/students\/ada\?/, (route) => page.waitForURL(/#ben/).then(() => route.continue()));
  await keys('m7..5{Enter}j');
  await shows('ben');
  await sees('#notice', 'Not saved (ada');
  await keys('g');
  await sees('.mark h2', '10 / 10');
  await saved();
  expect(await text('#notice')).toContain('7..5');
  await keys('{Escape}');
  expect(await text('#notice')).toBe('');
});

test('a comment that has changed under the typing is replaced only at the second asking', async () => {
  const at = await smallClass();
  const { keys, at: shows, sees, saved } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  const path = 'out/marking/ana.marks.csv';
  await shows('ada');
  await keys('cone{Enter}c two{Enter}');
  await saved();
  expect(at.read(path)).toContain('one two');
  await keys('c three');
  at.write({ [path]: at.read(path).replace('one two', 'Theirs') });
  await keys('{Enter}');
  await sees('#notice', 'changed to "Theirs"');
  await saved();
  expect(at.read(path)).toContain('Theirs');
  await keys('c{Enter}');
  await saved();
  expect(at.read(path)).toContain('one two three');
});

test('an item taken straight back leaves a full mark, and undo outlasts a mishap and a regrade', async () => {
  const at = await smallClass({ 'mended/main.cpp': work('breaks move') });
  at.write({ 'out/marking/items.csv': 'item,mark,points,text\nbare,style,-2,Bare\n' });
  const { page, keys, at: shows, sees, saved, caughtUp } = await atKeyboard((await sitting(at.cwd, 'Ana')).url);
  await shows('ada');
  await keys('g11');
  await saved();
  await sees('.mark h2', '10 / 10');
  await page.route(/students\/ada\?/, (route) => route.fulfill({ status: 500, body: 'Disk trouble' }), { times: 1 });
  await page.route(/students\/ada\?/, (route) =>
    route.request().method() === 'POST' ? route.fallback() : route.continue(),
  );
  await keys('u');
  await sees('#notice', 'Disk trouble');
  await keys('u');
  await sees('.mark h2', '8 / 10');

  await keys(`d${'{Tab}'.repeat(5)}./mended{Enter}`);
  await sees('#code', 'breaks move');
  await caughtUp();
  await keys('u');
  await saved();
  await caughtUp();
  expect(at.cells().ada).toBe('38');
});
