import { once } from 'es-toolkit';
import { unlessRefused } from '../../../api/errors.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { buildFailure } from '../../../kit/cpp/compile.ts';
import { runEditSearch } from '../../../kit/cpp/edits/run.ts';
import { isEmptyInSource } from '../../../kit/cpp/empty-functions.ts';
import { baseName } from '../../../kit/cpp/includes.ts';
import { runtimeOf } from '../../../kit/cpp/site.ts';
import { codeOnly, sourceText } from '../../../kit/cpp/source-text.ts';
import type { ProgramSymbol } from '../../../kit/cpp/symbols.ts';
import type { Endpoint } from '../../../kit/model/protocol/endpoint.ts';
import { type Binding, stubsAmong, symbolsOf } from './api.ts';
import { COURSE_IO_FILE } from './choose-files.ts';
import type { BuildKind } from './link.ts';
import { addedCallsEnvironment, driverEndpoint, type Program } from './program.ts';
import { type FirstBuild, rebuild } from './rebuild.ts';

export interface Built {
  first: FirstBuild;
  kind: BuildKind;
  limits: ProcessLimits;
  ownFiles: SubmittedFile[];
  /** What an edit inside a function cannot change. */
  known: Pick<Program, 'ownFiles' | 'statics' | 'members' | 'notes'> & { bindings: Binding[] };
}

/** The program at `path`, which was built from the submission with the `changed` files in it. */
export function sourceProgram(built: Built, path: string, changed: SubmittedFile[] = []): Program {
  const { first, kind, limits, ownFiles, known } = built;
  const { site, units, api } = first;
  const env = {
    GRADE_FUNCTIONS: known.bindings.map(({ symbol }) => symbol?.symbol ?? '-').join(' '),
    ...addedCallsEnvironment(api),
  };
  const endpointOf = (program: string): Endpoint =>
    driverEndpoint(api, {
      launcher: site.launcher,
      limits,
      launch: { command: [program], readable: [program, ...runtimeOf(site)], env },
    });
  const ownCode = once(() => ownFiles.map(({ bytes }) => codeOnly(sourceText(bytes))));
  const isEmpty = ({ name }: ProgramSymbol): boolean => isEmptyInSource(ownCode(), name);
  const plainEndpoint = async (): Promise<Endpoint> => {
    const plain = await rebuild(first, 'plain', changed);
    if (!plain.ok) throw await buildFailure(site, 'The program builds with sanitizers but not without:', plain);
    return endpointOf(plain.path);
  };
  return {
    ...known,
    kind: 'source',
    endpoint: endpointOf(path),
    plainEndpoint: kind === 'sanitized' ? plainEndpoint : undefined,
    stubs: async () => stubsAmong(known.bindings, symbolsOf(known.bindings).filter(isEmpty)),
    source: {
      files: ownFiles.filter(
        (file) => baseName(file.path) !== COURSE_IO_FILE || units.some((unit) => unit.file === file),
      ),
      entryPoints: symbolsOf(known.bindings).map(({ name }) => name),
      hasStatics: known.statics?.length !== 0,
      async buildForEdits(files) {
        const result = await rebuild(first, 'edits', files).catch(unlessRefused);
        return result?.ok ? (input) => runEditSearch(site, result.path, env, input) : (result?.messages ?? '');
      },
      async programWith(files) {
        const result = await rebuild(first, kind, files).catch(unlessRefused);
        return result?.ok ? sourceProgram(built, result.path, files) : undefined;
      },
    },
  };
}
