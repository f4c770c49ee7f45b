import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { median, pick } from 'es-toolkit';
import { Store } from '../src/app/classroom/ledger/store.ts';
import { writeWhole } from '../src/host/files.ts';
import { launch } from '../tests/report/browser.ts';
import { CLEAN_ENV, CORRECT, folderWith, GRADE, gameWith, MISTAKES, report, run } from './tools.ts';

const PRESSES = 9;

/** Four Pac-Man sources are graded, three of them faulty, and their records copied. Half the class has a mark. */
function resultsOf(size) {
  const games = [[], ...MISTAKES.map((mistake) => [mistake])].map(gameWith);
  const files = games.flatMap((game, at) =>
    Object.entries({ ...CORRECT, 'game.cpp': game }).map(([name, text]) => [`class/s${at}/${name}`, text]),
  );
  const cwd = folderWith(Object.fromEntries(files));
  run([...GRADE, 'class', 'class', '--out', 'out'], { cwd });
  const store = new Store(join(cwd, 'out'));
  const graded = store.records;
  for (let at = graded.length; at < size; at += 1) {
    const model = graded[at % graded.length];
    const record = store.create({ key: `entry s${at}`, name: `s${at}`, id: '' });
    Object.assign(record, pick(model, ['handIns', 'history', 'shown']));
    store.saveReport(record, model.inputs, store.readReport(model));
    store.save(record);
  }
  const marked = store.records.filter((_, at) => at >= size / 2).map(({ name }) => `${name},vague,Fine.\n`);
  writeWhole(join(cwd, 'out/marking/ana.marks.csv'), `student,items,comment\n${marked.join('')}`);
  writeWhole(join(cwd, 'out/marking/items.csv'), 'item,mark,points,text\nvague,oral,-4,Vague\n');
  run([...GRADE, 'class', '--out', 'out'], { cwd });
  return cwd;
}

async function timesWith(size) {
  const server = spawn(GRADE[0], [GRADE[1], 'review', 'out', '--no-open', '--marker', 'Ana'], {
    cwd: resultsOf(size),
    env: CLEAN_ENV,
  });
  const browser = await launch();
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    const page = await browser.newPage();
    const opening = await secondsOf(() => page.goto(url).then(() => page.waitForSelector('#code')));
    // By the page's own clock, from the key to the frame after that part of the page has changed.
    const press = (key, selector) =>
      page.evaluate(
        async ([key, selector]) => {
          const text = () => document.querySelector('#code') && document.querySelector(selector)?.textContent;
          const [before, started] = [text(), performance.now()];
          document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
          do await new Promise(requestAnimationFrame);
          while (!text() || text() === before);
          return (performance.now() - started) / 1000;
        },
        [key, selector],
      );
    const [marking, turning] = [[], []];
    for (let at = 0; at < PRESSES; at += 1) {
      marking.push(await press('1', '.score'));
      await page.waitForTimeout(1000);
      turning.push(await press('n', '#student'));
      await page.waitForTimeout(1000);
    }
    await page.waitForSelector('#progress[data-state=current]');
    await press('1', '.score');
    const following = await secondsOf(() => page.waitForSelector('#progress[data-state=current]'));
    return [opening, median(marking), median(turning), following];
  } finally {
    await browser.close();
    server.kill('SIGINT');
    await once(server, 'exit');
  }
}

async function secondsOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function reviewing() {
  const [few, many] = [await timesWith(30), await timesWith(1000)];
  const steps = ['opening the page', 'a mark, saved and shown', 'the next student', 'the tables catching up'];
  for (const [at, step] of steps.entries())
    report(`grade review with 1,000 students, ${step} / with 30`, many[at], few[at]);
}
