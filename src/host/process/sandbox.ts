import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { uniq } from 'es-toolkit';
import { isWithin } from '../files.ts';

export interface Sandbox {
  program: string;
  /** Root can give each launch a user of its own, which the process limit needs. Others get a user namespace. */
  switchesUser: boolean;
  /** Bubblewrap before 0.7 cannot cap a folder. */
  capsScratch: boolean;
}

export interface View {
  readable: string[];
  /** Folders to blank out even where they lie inside a readable one. */
  hidden: string[];
  cwd: string;
  scratchMb: number;
}

export const SANDBOX_SCRATCH = '/tmp';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\..*|java-.*)$/;

let system: { folders: string[]; flags: string[] } | undefined;

/** Bubblewrap's arguments: an empty, read-only world with the system's programs, the given paths and a scratch folder. */
export function sandboxArguments(sandbox: Sandbox, view: View): string[] {
  system ??= systemView();
  const { folders } = system;
  const readable = uniq(view.readable).filter((path) => !folders.some((folder) => isWithin(path, folder)));
  const shown = [...folders, ...readable];
  const hidden = view.hidden.filter(existsSync).map((path) => realpathSync(path));
  const masks = uniq(hidden).filter((path) => shown.some((folder) => isWithin(path, folder)));
  const capabilities = sandbox.switchesUser ? ['SETUID', 'SETGID', 'KILL', 'DAC_OVERRIDE'] : [];
  // Outer paths first, so that a file named on purpose shows through the mask of a folder around it.
  const mounts = [
    ...readable.map((path) => ({ path, flags: [...parentFolders(path), '--ro-bind', path, path] })),
    ...masks.map((path) => ({ path, flags: maskFlags(path) })),
  ].sort((a, b) => a.path.length - b.path.length);
  return [
    ...(sandbox.switchesUser ? [] : ['--unshare-user']),
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--as-pid-1', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...capabilities.flatMap((name) => ['--cap-add', `CAP_${name}`]),
    ...system.flags,
    ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
    ...(sandbox.capsScratch ? ['--size', String(Math.ceil(view.scratchMb * 2 ** 20))] : []),
    ...['--perms', '1777', '--tmpfs', SANDBOX_SCRATCH],
    ...mounts.flatMap((mount) => mount.flags),
    ...(view.cwd === SANDBOX_SCRATCH ? [] : [...parentFolders(view.cwd), '--dir', view.cwd]),
    ...masks.flatMap((path) => (statSync(path).isDirectory() ? ['--remount-ro', path] : [])),
    ...['--remount-ro', '/', '--chdir', view.cwd],
  ];
}

export function isReadableByAll(path: string): boolean {
  return (statSync(path).mode & 0o004) !== 0;
}

function maskFlags(path: string): string[] {
  return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
}

/** Bubblewrap would create them closed to other users. */
function parentFolders(path: string): string[] {
  const parts = path.split('/').slice(1, -1);
  return parts.flatMap((_, index) => ['--dir', `/${parts.slice(0, index + 1).join('/')}`]);
}

function systemView(): { folders: string[]; flags: string[] } {
  const settings = readdirSync('/etc').flatMap((name) => (SYSTEM_SETTINGS.test(name) ? [`/etc/${name}`] : []));
  const folders = [...SYSTEM_FOLDERS, ...settings].filter(existsSync);
  const flags = folders.flatMap((path) => [
    ...parentFolders(path),
    ...(lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path]),
  ]);
  return { folders, flags };
}
