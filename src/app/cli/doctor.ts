import type { Command } from 'commander';
import { EXIT, messageOf } from '../../api/errors.ts';
import { excerpt, visible } from '../../api/visible.ts';
import { indent } from '../../api/words.ts';
import { cacheFolder } from '../../host/cache-folder.ts';
import { cacheLimit, MEGABYTE } from '../../host/cache-limit.ts';
import { pruneCache } from '../../host/cache-prune.ts';
import { OLDEST_NODE } from '../../host/node-version.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { findTool } from '../../host/tools.ts';
import { runTool } from '../../kit/cpp/compile.ts';
import { compilerVersion } from '../../kit/cpp/compiler.ts';
import { sanitizerProblem } from '../../kit/cpp/sanitizers.ts';
import { type BuildSite, withBuildSite } from '../../kit/cpp/site.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import { coloursFor, print } from './terminal.ts';

interface Diagnosis {
  name: string;
  finding: string;
  /** Present when something is wrong. */
  remedy?: string;
  /** Nothing can be graded without it. */
  isVital?: boolean;
}

const INSTALL_COMPILER =
  'Debian or Ubuntu: sudo apt install g++. macOS: xcode-select --install. CXX chooses another compiler.';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check Node, the compiler, the sanitizers, the sandbox and the cache')
    .action(doctor);
}

async function doctor(): Promise<void> {
  const colours = coloursFor();
  // An older one is refused before any command starts.
  const node: Diagnosis = { name: 'node', finding: `${process.versions.node} (${OLDEST_NODE} or later is needed)` };
  const diagnoses = await startLauncher({ sandbox: true }).then(
    (launcher) => withBuildSite(launcher, DEFAULT_LIMITS.build, examineMachine),
    (error): Diagnosis[] => [
      { name: 'compiler', finding: messageOf(error), remedy: INSTALL_COMPILER, isVital: true },
      { name: 'sanitizers', finding: 'not tried', remedy: 'Mend the compiler first.' },
      { name: 'sandbox', finding: 'not tried', remedy: 'Mend the compiler first.' },
    ],
  );
  for (const { name, finding, remedy, isVital } of [node, ...diagnoses, examineCache()]) {
    const mark = remedy ? (isVital ? colours.red('✗') : colours.yellow('!')) : colours.green('✓');
    print(
      `${mark} ${name.padEnd(11)} ${indent(visible([finding, remedy].filter(Boolean).join('\n')), 14).trimStart()}`,
    );
  }
  if (diagnoses.some(({ remedy, isVital }) => remedy && isVital)) process.exitCode = EXIT.graderFailed;
}

async function examineMachine(site: BuildSite): Promise<Diagnosis[]> {
  const { launcher } = site;
  const input = '#include <iostream>\nint main() { std::cout << 1; }\n';
  const built = await runTool(site, [...site.compiler.command, '-std=c++17', '-x', 'c++', '-', '-o', 'trial'], {
    input,
  });
  const sanitizers = await sanitizerProblem(site).catch(messageOf);
  const tool = (name: string, use: string, remedy: string, isVital = false): Diagnosis =>
    findTool(name) ? { name, finding: use } : { name, finding: `missing; it ${use}`, remedy, isVital };
  return [
    built.ok
      ? { name: 'compiler', finding: await compilerVersion(launcher) }
      : {
          name: 'compiler',
          finding: `cannot build C++17:\n${excerpt(built.messages, 4)}`,
          remedy: INSTALL_COMPILER,
          isVital: true,
        },
    sanitizers
      ? {
          name: 'sanitizers',
          finding: sanitizers,
          remedy:
            "Memory checks stay pending until they work. g++ brings its own (libasan, libubsan); Debian's clang needs libclang-rt-dev. Lift any ulimit -v.",
        }
      : { name: 'sanitizers', finding: 'AddressSanitizer and UBSan work' },
    launcher.sandboxProblem
      ? { name: 'sandbox', finding: launcher.sandboxProblem, remedy: sandboxRemedy() }
      : { name: 'sandbox', finding: 'bubblewrap works' },
    tool('nm', "finds a program's functions", 'sudo apt install binutils', true),
    tool('readelf', 'finds global variables', 'On Linux: sudo apt install binutils. Elsewhere a person checks them.'),
  ];
}

function examineCache(): Diagnosis {
  const { bytes, problem } = cacheLimit();
  const used = (pruneCache() / MEGABYTE).toFixed(1);
  const finding = `${used} MB of at most ${bytes / MEGABYTE} MB (GRADE_CACHE_MB), in ${cacheFolder()}`;
  return { name: 'cache', finding, remedy: problem };
}

function sandboxRemedy(): string {
  if (process.platform !== 'linux') return "It needs Linux. Grade strangers' code in a virtual machine.";
  if (!findTool('bwrap'))
    return 'sudo apt install bubblewrap. Until then student code runs with your own rights, under limits only.';
  return 'It needs user namespaces. Ubuntu 24.04 allows them through an AppArmor profile for bwrap. In a container, let the container be the sandbox and say --no-sandbox.';
}
