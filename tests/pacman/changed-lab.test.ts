import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { loadSuite } from '../../src/app/games/scenarios.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { generatedScenarios } from '../../src/core/scenario/generated.ts';
import { formatGolden, REFERENCE_ORIGIN, readGolden } from '../../src/core/scenario/golden.ts';
import { kills } from '../../src/kit/model/audit.ts';
import { judge } from '../../src/kit/model/examine.ts';
import { trialOf } from '../../src/kit/model/trial.ts';
import { FRUIT, labWith, moduleOf, withScenario } from '../support/changed-lab.ts';
import { fileWith, folderWith, grade, lostRules } from '../support/index.ts';
import { model as handout, scriptOf } from '../support/model.ts';

const VARIANTS = ['wrapAround', 'ghostsWrap', 'fastScaredGhosts', 'doublingGhostScore'];
const variant = (name) => `variants: { ${name}: true }`;

function load(keys, module) {
  const assignment = loadAssignment(labWith(keys, module));
  return { assignment, model: assignment.game.model(assignment.settings) };
}

function lastFrame({ model }, board, keys) {
  const { rows, facts } = model.run(scriptOf(board, keys)).frames.at(-1);
  return { board: rows.join('/'), ...facts };
}

const WRITTEN = loadSuite(loadAssignment('pacman')).map(({ script }) => script);
const scenarioIn = (folder) => loadSuite(loadAssignment(folder))[0];
const isNew = ({ id }) => !handout.mistakes.some((old) => old.id === id);

/** The report on a program that makes exactly these mistakes, from generated games alone. */
async function reportOn({ assignment, model }, ...mistakes) {
  const scenarios = generatedScenarios(assignment);
  const play = async (games) =>
    games.map((one) => trialOf(model, one, { ...model.run(one.script, { mistakes }), stderr: '' }));
  const examination = { assignment, scenarios, isWholeSuite: true, showCommand: () => '' };
  const findings = await judge(model, { play, inspect: () => ({}) }, examination);
  return gradedReport({ assignment, submission: '', isPartial: false }, findings);
}

describe('glyphs', () => {
  test('frames, statements and explanations have them', () => {
    const lab = load('glyphs: { pacman: P, wall: 1, food: "*", capsule: "+", ghost: G, scaredGhost: "&" }');
    expect(lastFrame(lab, 'Co.o#<', '').board).toBe('P+*+1G');
    expect(lastFrame(lab, 'Co.o#<', 'd').board).toBe(' P*+1&');
    expect(lab.assignment.statements['add-ghost']).toContain("A ghost is drawn as 'G'.");
    const explanations = lab.model.mistakes.filter((one) => !isNew(one)).map(({ explanation }) => explanation);
    expect(explanations.filter((text) => /@|\b[XC]\b/.test(text))).toEqual([]);
  });

  test.each([
    ["{ ghost: '#' }", 'wall is drawn as # too'],
    ['{ ghost: G, pacman: G }', 'is drawn as G too'],
    ["{ food: ' ' }", 'a space is an empty cell'],
    ['{ food: _ }', '_ is an empty cell'],
    ["{ wall: '|' }", 'divides the rows'],
    ['{ ghost: GG }', 'one ASCII character'],
    ['{ ghost: constructor }', 'one ASCII character'],
    ['{ ghost: \u00e9 }', 'one ASCII character'],
    ['{ food: * }', "* needs quotes around it, as in '*'"],
    ['\n  ghost: &', "& needs quotes around it, as in '&'"],
    ['\n  wall: #', 'in quotes'],
    ['{ gost: G }', 'did you mean "ghost"'],
  ])('%j is refused', (glyphs, message) => {
    expect(() => load(`glyphs: ${glyphs}`)).toThrow(message);
  });

  test("several of an earlier year's, which were not the handout's, cost one rule", async () => {
    const lab = load('glyphs: { pacman: P, food: f, ghost: G, scaredGhost: S }');
    const amend = (now) => ({
      ...now,
      glyphs: { ...now.glyphs, pacman: 'Q', food: ',', ghost: 'H', scaredGhost: 'T' },
    });
    const report = await reportOn(lab, { amend, replace: () => ({}) });
    expect([lostRules(report), report.causes.length]).toEqual([['add-ghost'], 1]);
    expect(report.causes[0].explanation).toContain("Pacman is drawn as 'Q'; it should be 'P'.");
  });

  test('two that are swapped are told as that', async () => {
    const lab = load("glyphs: { ghost: M, scaredGhost: '@' }");
    const amend = (now) => ({ ...now, glyphs: { ...now.glyphs, ghost: '@', scaredGhost: 'M' } });
    expect((await reportOn(lab, { amend, replace: () => ({}) })).causes.map(({ explanation }) => explanation)).toEqual([
      "Two characters are swapped: a ghost should be 'M', and a scared ghost '@'.",
    ]);
  });

  test('any that is let in survives a golden', () => {
    const characters = range(33, 127).map((code) => String.fromCharCode(code));
    for (const glyph of characters.filter((one) => !'_|\\#.oCX'.includes(one))) {
      const { game, settings } = load(`glyphs: { ghost: ${JSON.stringify(glyph)} }`).assignment;
      const transcript = game.replay(scriptOf('>C./v#<', 'i'), settings);
      const text = formatGolden({ origin: REFERENCE_ORIGIN, scenarioHash: '0'.repeat(16), transcript });
      expect(transcript, glyph).toMatchObject(readGolden(fileWith('a.golden', text)).transcript);
    }
  });

  test("a board may be in the handout's characters or the course's", () => {
    const read = (text) =>
      scenarioIn(withScenario(labWith('glyphs: { pacman: P, food: o, capsule: ., ghost: G }'), text)).script;
    const script = scriptOf('C.o#<');
    expect(read('board: C.o#<\nexpect: { board: C.o#@ }')).toEqual(script);
    expect(read('board: Po.#<\nexpect: { board: Po.#G }')).toEqual(script);
    expect(() => read('board: C.o#<\nexpect: { board: P.o#G }')).toThrow('the reference gives Po.#G');
  });
});

test.each([
  ['{ NewGame: [Start, 2nd] }', 'expected a C++ name'],
  ['{ NewGame: 2nd }', 'expected a C++ name'],
  ['{ NewGame: [Start, Go], EndGame: Go }', '"Go" is also the name of'],
])('names: %s is refused', (names, message) => {
  expect(() => load(`names: ${names}`)).toThrow(message);
});

describe('variants', () => {
  test.each([
    ['wrapAround', 'C. ', 'a', { board: ' .C' }],
    ['wrapAround', 'C/./ ', 'ws', { board: 'C/./ ', score: -2 }],
    ['wrapAround', 'C.#', 'a', { board: 'C.#' }],
    ['wrapAround', 'C. ', 'w', { board: 'C. ' }],
    ['wrapAround', 'C. /  >', 'i', { board: 'C. / @ ' }],
    ['ghostsWrap', 'C. /  >', 'a', { board: 'C. /@  ' }],
    ['ghostsWrap', 'C. /# >', 'i', { board: 'C. /#@ ' }],
    ['ghostsWrap', 'C. /<# ', 'ii', { board: 'C. /@# ' }],
    ['fastScaredGhosts', 'Co. />   ', 'di', { board: ' C. /  X ' }],
    ['doublingGhostScore', 'Co <<<<< .', 'dddddd', { score: 50 + 200 + 400 + 800 + 1600 + 1600 - 6 }],
    ['doublingGhostScore', 'Co^^o^ .', 'ddddd', { score: 50 + 200 + 400 + 50 + 200 - 5 }],
  ])('%s: %j after %s', (name, board, keys, frame) => {
    expect(lastFrame(load(variant(name)), board, keys)).toMatchObject(frame);
  });

  test('a sentence names no amount as found that another mistake makes untrue', async () => {
    const lab = load(variant('doublingGhostScore'));
    const flat = lab.model.mistakes.find(({ id }) => id === 'eat-ghost/does-not-double');
    const { causes } = await reportOn(lab, flat, { constant: { name: 'ghostScore', value: 300 } });
    expect(causes.map(({ explanation }) => explanation.split(';')[0]).sort()).toEqual([
      'A ghost adds 300 to the score',
      'Every ghost adds the same',
    ]);
  });

  test('record lists the titles that a variant may have made untrue', async () => {
    const titlesAfter = async (board) => {
      const folder = withScenario(labWith(), `board: "${board}"\ninput: a`);
      const path = join(folder, 'case.yaml');
      writeFileSync(path, readFileSync(path, 'utf8').replace('move-step', 'move-blocked'));
      await grade(['record', folder]);
      appendFileSync(join(folder, 'assignment.yaml'), variant('wrapAround'));
      return (await grade(['record', '--update', '--accept', folder])).stdout;
    };
    expect(await titlesAfter('C._')).toMatch(/reword any that is untrue:\n.*case\.yaml: A case/);
    expect(await titlesAfter('#C.')).not.toContain('reword');
  });

  test('keys that overrun once a variant is taken back do not stop grading', async () => {
    const folder = withScenario(labWith(variant('wrapAround')), 'board: "C._"\ninput: adi');
    await grade(['record', folder], { reject: true });
    writeFileSync(join(folder, 'assignment.yaml'), readFileSync(join(labWith(), 'assignment.yaml')));
    await grade(['record', '--update', '--accept', folder], { reject: true });
    expect(scenarioIn(folder).id).toBe('case');
  });

  test.each(VARIANTS)('%s: some game shows each known mistake, and a generated one each new mistake', (name) => {
    const { assignment, model } = load(variant(name));
    const graded = generatedScenarios(assignment).map(({ script }) => script);
    const any = [...WRITTEN, ...graded, ...range(500).map((index) => model.generate(0, index))];
    const survivors = model.mistakes.filter(
      (mistake) => !(isNew(mistake) ? graded : any).some((script) => kills(model, script, mistake)),
    );
    expect(survivors.map(({ id }) => id)).toEqual([]);
  });
});

test.each([
  ['glyphs: { ghost: G }', true],
  ...VARIANTS.map((name) => [variant(name), true]),
  ["glyphs: { ghost: '@' }\nvariants: { wrapAround: false }", false],
])('whether goldens go stale under %j', (keys, isStale) => {
  const hashWith = (more) => scenarioIn(withScenario(labWith(more), 'board: C.')).hash;
  expect(hashWith(keys) !== hashWith('')).toBe(isStale);
});

test.each(['glyphs', 'names', 'variants'])('Maze says that %s is not for it', (key) => {
  const folder = folderWith({ 'assignment.yaml': `game: maze\n${key}: {}\n` });
  expect(() => loadAssignment(folder)).toThrow(
    `:2:${key.length + 3}: "${key}" is for pacman, not maze, whose own keys are constants`,
  );
});

describe("a course's module", () => {
  const withRule = (hook) => moduleOf(`{ rules: { own: { points: 3, statement: 'It is so.', ${hook} } } }`);

  test.each([
    [
      'pacmanTarget: ({ usual, pacman, power }) => power ? { row: 2 * usual.row - pacman.row, column: 2 * usual.column - pacman.column } : usual',
      'Co  .',
      'dd',
      { board: '   C.' },
    ],
    ['blocksPacman: ({ power }) => (power ? false : undefined)', 'Co#.', 'dd', { board: '  C.' }],
    [
      "scoreFor: ({ item, usual, power }) => (item === 'food' && power ? 2 * usual : usual)",
      'C.o. .',
      'ddd',
      { score: 77 },
    ],
    ["turnCost: ({ outcome }) => (outcome === 'idle' ? 0 : undefined)", 'C .', 'idi', { score: -1 }],
    ["powerAfterMove: ({ outcome }) => (outcome === 'blocked' ? 0 : undefined)", 'Co.#<', 'dw', { board: ' C.#@' }],
    ["stateAfterMove: ({ score }) => (score < -3 ? 'losing' : undefined)", 'C.', 'iiii', { state: 'losing' }],
    ['ghostsRest: ({ turn }) => turn === 1 || undefined', 'C. />  ', 'ii', { board: 'C. / @ ' }],
    [
      "ghostHeading: ({ ghost, pacman }) => (ghost.at.row === pacman.row ? (ghost.at.column > pacman.column ? 'left' : 'right') : undefined)",
      'C. > ',
      'i',
      { board: 'C.@  ' },
    ],
    [
      "blocksGhost: ({ cell, itemAt }) => (itemAt(cell) === 'wall' ? false : undefined)",
      'C. /># ',
      'i',
      { board: 'C. / @ ' },
    ],
    [
      "headingWhenBlocked: ({ ghost }) => ({ up: 'right', right: 'down', down: 'left', left: 'up' })[ghost.heading]",
      'C.>/   ',
      'i',
      { board: 'C. /  @' },
    ],
  ])('%s changes the game, and a program without it loses that rule alone', async (hook, board, keys, frame) => {
    const lab = load('', withRule(hook));
    expect(lastFrame(lab, board, keys)).toMatchObject(frame);
    expect(lastFrame({ model: handout }, board, keys)).not.toMatchObject(frame);
    const report = await reportOn(
      lab,
      lab.model.mistakes.find(({ id }) => id === 'own/not-made'),
    );
    expect([lostRules(report), report.maxScore - report.score]).toEqual([['own'], 3]);
  });

  const warningsOf = async (module) =>
    (await grade(['record', withScenario(labWith('', module), 'board: C .\ninput: d')])).stderr;

  test('a hook that never answers is warned of, and costs nothing to a program that does what was meant', async () => {
    const module = withRule("scoreFor: ({ item }) => (item === 'fod' ? 25 : undefined)");
    expect(await warningsOf(module)).toContain('The hook scoreFor of the rule own changes nothing');
    const lab = load('', module);
    const meant = await reportOn(lab, { constant: { name: 'foodScore', value: 25 } });
    const standings = meant.rules.filter(({ standing }) => standing !== 'earned');
    expect(standings.map(({ id, standing }) => `${id} ${standing}`)).toEqual(['eat-food pending', 'own pending']);
    const slip = lab.model.mistakes.find(({ id }) => id === 'add-food/not-counted');
    expect((await reportOn(lab, slip)).causes.map(({ rule }) => rule)).toContain('add-food');
  });

  test('a rule that a hook changes is warned of until it is restated', async () => {
    const bounce = "'ghost-bounce': { statement: 'It turns up.', headingWhenBlocked: () => 'up' }";
    expect(await warningsOf(moduleOf(`{ rules: { ${bounce} } }`))).toMatch(
      /ghost-boxed-in is changed by headingWhenBlocked of ghost-bounce, .*reversed once/,
    );
    expect(await warningsOf(moduleOf(`{ rules: { ${bounce}, 'ghost-boxed-in': { statement: 'So.' } } }`))).toBe('');
    expect(await warningsOf(FRUIT)).toBe('');
  });

  test('generated games show each mistake with an added item', () => {
    const { assignment, model } = load('', FRUIT);
    const games = generatedScenarios(assignment).map(({ script }) => script);
    const survivors = model.mistakes.filter(
      (mistake) => isNew(mistake) && !games.some((game) => kills(model, game, mistake)),
    );
    expect(survivors.map(({ id }) => id)).toEqual([]);
  });

  test("assignment.yaml sets its constants and its items' glyphs", () => {
    const folder = labWith('glyphs: { fruit: F }', FRUIT);
    const path = join(folder, 'assignment.yaml');
    writeFileSync(path, readFileSync(path, 'utf8').replace('constants:', 'constants:\n  fruitScore: 7'));
    const { script } = scenarioIn(withScenario(folder, 'board: CFF.\ninput: d\nexpect: { score: 6, board: _CF. }'));
    expect(script.calls.map(({ name }) => name)).toEqual(['AddPacman', 'AddFruit', 'AddFruit', 'AddFood']);
    expect(loadAssignment(folder).statements['eat-fruit']).toMatch(/^A fruit adds 7 /);
  });

  test('the rule for winning names an item that counts as food', () => {
    const module = FRUIT.replace("glyph: '%'", "glyph: '%', countsAsFood: true");
    expect(load('', module).assignment.statements.win).toContain('the last food, capsule or fruit wins');
  });

  test('a mistake of its own is told in its words', async () => {
    const lab = load(
      '',
      withRule(`turnCost: ({ outcome }) => (outcome === 'idle' ? 3 : undefined),
      mistakes: [{ name: 'blocked-too', says: 'Blocked is not idle.', turnCost: ({ outcome }) => (/idle|blocked/.test(outcome) ? 3 : undefined) }]`),
    );
    const report = await reportOn(
      lab,
      lab.model.mistakes.find(({ id }) => id === 'own/blocked-too'),
    );
    expect(report.causes.map(({ rule, explanation }) => [rule, explanation])).toEqual([
      ['own', 'Blocked is not idle.'],
    ]);
  });

  test.each([
    ['{ item: {} }', 'did you mean "items"'],
    ["{ items: { fruit: { glyph: '#' } } }", 'items.fruit: wall is drawn as # too'],
    ["{ items: { fruit: { glyph: 'v' } } }", "items.fruit: v has a meaning in a scenario's board"],
    ["{ items: { wall: { glyph: 'W' } } }", 'items.wall: the lab uses this word already'],
    ["{ items: { fruit: { glyph: 'F' } } }", 'add-fruit has no points'],
    ['{ constants: { foodScore: 5 } }', 'set it under "constants" in assignment.yaml'],
    ["{ rules: { 'eat-fod': { points: 2 } } }", 'did you mean "eat-food"'],
    ['{ rules: { win: { points: 9 } } }', 'win has 2 here and 9 in ./game.js'],
    ['{ rules: { own: { points: 1, turnCost: () => 2 } } }', 'rules.own: a rule with a hook needs a statement'],
    ["{ rules: { own: { statement: 'x', turnCosts: () => 2 } } }", 'did you mean "turnCost"'],
    ["{ rules: { own: { statement: 'x', turnCost: 2 } } }", 'rules.own.turnCost: expected a function'],
    ['{ rules: { own: { points: 1, statement: () => {}, turnCost: () => 2 } } }', 'gave undefined for a sentence'],
    ["{ rules: { own: { points: 1, statement: (c) => 'It costs ' + c.turnKost, turnCost: () => 2 } } }", 'turnKost'],
  ])('%s is refused', (changes, message) => {
    expect(() => load('', moduleOf(changes))).toThrow(message);
  });

  test.each([
    ["turnCost: () => '2'", "turnCost of the rule own returned '2'; expected a whole number"],
    ['turnCost: ({ ghosts }) => ghosts[0].at', /the game's own code failed: .*\n.*game\.js:2/],
    ['turnCost: ({ scor }) => scor', /unknown field "scor"; did you mean "score".*\n.*game\.js:2/],
    ['turnCost: ({ constants }) => constants.turnKost', 'turnKost'],
    ['turnCost: (game) => { game.score -= 5; }', 'returns'],
  ])("%s is the grader's failure", (hook, message) => {
    expect(() => lastFrame(load('', withRule(hook)), 'C .', 'd')).toThrow(message);
  });

  test('a hook that fails only where a mistake leads leaves the usual answer', () => {
    const { model } = load('', withRule('turnCost: ({ foodCount }) => (foodCount < 0 ? NaN : undefined)'));
    const mistakes = model.mistakes.filter(({ id }) => id === 'add-food/not-counted');
    expect(model.run(scriptOf('C. .', 'd'), { mistakes }).frames[1].facts).toMatchObject({ food: -1, score: 9 });
  });
});
