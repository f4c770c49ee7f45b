// Loaded before grade. Kills it just before it replaces its nth file in `out`, as a power cut would.
const fs = require('node:fs');
const { basename } = require('node:path');

const rename = fs.renameSync;
let left = Number(process.env.CRASH_AT);
fs.renameSync = (from, to) => {
  if (/(^|\/)out\//.test(to) && left-- === 0) process.kill(process.pid, 'SIGKILL');
  rename(from, to);
  fs.writeSync(2, `wrote ${basename(to)}\n`);
};
