// Steps through a failed game. Everything is set as text, never as HTML.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function cellText(glyph) {
  const code = glyph.codePointAt(0);
  return code < 0x20 || (code > 0x7e && code <= 0xff) ? `\\x${code.toString(16).padStart(2, '0')}` : glyph;
}

function figureOf(label, frame, other) {
  if (!frame) return element('figure', '', element('figcaption', '', label), 'No frame.');
  const rows = frame.rows.map((row, index) => {
    const theirs = [...(other?.rows[index] ?? '')];
    const cells = [...row].map((glyph, column) => {
      const cell = element('td', other && glyph !== theirs[column] ? 'differs' : '', cellText(glyph));
      if (cell.className) cell.title = `Row ${index}, column ${column} differs`;
      return cell;
    });
    return element('tr', '', ...cells);
  });
  const facts = Object.entries(frame.facts).map(([name, value]) =>
    element(
      'div',
      '',
      `${name} `,
      element('span', other && other.facts[name] !== value ? 'differs' : '', String(value)),
    ),
  );
  return element('figure', '', element('figcaption', '', label), element('table', 'board', ...rows), ...facts);
}

/** Frames beside the reference's. It opens on the last, which is the first that is wrong. */
function framesOf({ frames, inputs, expected, actual }) {
  const last = expected || actual ? frames.length : frames.length - 1;
  const draw = (turn) => {
    const [wanted, seen] = turn < frames.length ? [frames[turn], frames[turn]] : [expected, actual];
    return {
      moment: turn === 0 ? 'Start' : `Turn ${turn} of ${last}, after "${inputs[turn - 1] ?? ''}"`,
      figures: [figureOf('Expected', wanted, seen), figureOf('Yours', seen, wanted)],
    };
  };
  return { last, opening: last, draw, jumps: [] };
}

/** The program's own screens. The game may go on after the one where it happened. */
function screensOf({ screens, at }) {
  const last = screens.length - 1;
  const draw = (index) => {
    const { input, text } = screens[index];
    const caption = element(
      'figcaption',
      index === at ? 'bad' : '',
      index === at ? '✗ It happened here' : 'Your screen',
    );
    return {
      moment: `Screen ${index + 1} of ${screens.length}${input === undefined ? '' : `, after "${input}"`}`,
      figures: [element('figure', index === at ? 'event' : '', caption, element('pre', '', text))],
    };
  };
  return { last, opening: at, draw, jumps: Object.entries({ First: 0, 'Where it happened': at, Last: last }) };
}

const steppers = new Map();

function start(replay) {
  const { game, play } = replay.dataset;
  const { last, opening, draw, jumps } = play ? screensOf(JSON.parse(play)) : framesOf(JSON.parse(game));
  const [moment, boards] = [element('span', 'moment'), element('div', 'boards')];
  moment.setAttribute('aria-live', 'polite');
  let shown;
  const show = (index) => {
    shown = Math.max(0, Math.min(last, index));
    const drawn = draw(shown);
    boards.replaceChildren(...drawn.figures);
    moment.textContent = drawn.moment;
  };
  const step = (by) => show(shown + by);
  const button = (label, onclick) => Object.assign(element('button', '', label), { onclick });
  const buttons = [
    button('← Back', () => step(-1)),
    button('Next →', () => step(1)),
    ...jumps.map(([label, index]) => button(label, () => show(index))),
  ];
  replay.replaceChildren(...buttons.flatMap((one) => [one, ' ']), moment, boards);
  steppers.set(replay, step);
  show(opening);
}

let current;
for (const failure of document.querySelectorAll('details.failure')) {
  const replay = failure.querySelector('.replay');
  if (!replay) continue;
  const startIfOpen = () => failure.open && !steppers.has(replay) && start(replay);
  failure.addEventListener('toggle', startIfOpen);
  for (const event of ['click', 'focusin'])
    failure.addEventListener(event, () => {
      current = replay;
    });
  startIfOpen();
  if (failure.open) current ??= replay;
}

document.addEventListener('keydown', (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.metaKey) steppers.get(current)?.(by);
});
