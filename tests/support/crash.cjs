// Loaded before grade. Kills it just before it replaces its nth file in `out`, as a power cut would.
const fs = require('node:fs');

const rename = fs.renameSync;
let left = Number(process.env.CRASH_AT);
fs.renameSync = (from, to) => {
  if (/(^|\/)out\//.test(to) && left-- === 0) process.kill(process.pid, 'SIGKILL');
  rename(from, to);
  if (to.endsWith('/intake.json')) fs.writeSync(2, 'taken in\n');
};
