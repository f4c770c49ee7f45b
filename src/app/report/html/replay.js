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

const steppers = new Map();

function start(replay) {
  const { frames, inputs, expected, actual } = JSON.parse(replay.dataset.game);
  const last = expected || actual ? frames.length : frames.length - 1;
  const [back, forth] = [element('button', '', '← Back'), element('button', '', 'Next →')];
  const [moment, boards] = [element('span', 'moment'), element('div', 'boards')];
  moment.setAttribute('aria-live', 'polite');
  let turn = last;
  const step = (by) => {
    turn = Math.max(0, Math.min(last, turn + by));
    const [wanted, seen] = turn < frames.length ? [frames[turn], frames[turn]] : [expected, actual];
    boards.replaceChildren(figureOf('Expected', wanted, seen), figureOf('Yours', seen, wanted));
    moment.textContent = turn === 0 ? 'Start' : `Turn ${turn} of ${last}, after "${inputs[turn - 1] ?? ''}"`;
  };
  back.onclick = () => step(-1);
  forth.onclick = () => step(1);
  replay.replaceChildren(back, ' ', forth, ' ', moment, boards);
  steppers.set(replay, step);
  step(0);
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
