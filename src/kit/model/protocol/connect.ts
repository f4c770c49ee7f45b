import { join } from 'node:path';
import type { AssignmentView } from '../../../api/assignment.ts';
import type { Examination } from '../../../api/examination.ts';
import type { Model, Player } from '../../../api/model.ts';
import type { CommandSubmission, SubmittedFile } from '../../../api/submission.ts';
import { build } from '../../cpp/build.ts';
import { baseName } from '../../cpp/includes.ts';
import { readProvided } from '../../cpp/provided.ts';
import { runtimeOf, withBuildSite, writeInSite } from '../../cpp/site.ts';
import { referenceOf, trialOf } from '../trial.ts';
import { editableOverProtocol } from './editable.ts';
import { Endpoint } from './endpoint.ts';
import { type Protocol, requestsFor } from './wire.ts';

/** A submitted command, as an endpoint. */
export function commandEndpoint(
  { command, readable }: CommandSubmission,
  protocol: Protocol,
  { launcher, assignment }: Pick<Examination, 'launcher' | 'assignment'>,
): Endpoint {
  return new Endpoint({
    protocol,
    launcher,
    limits: assignment.limits.run,
    launch: { command, readable, cwd: process.cwd() },
  });
}

/** A model's `connect` for programs that speak the protocol themselves: a command, an executable, or C++ source. */
export async function connectOverProtocol<Script, Result>(
  model: Model<Script>,
  protocol: Protocol,
  examination: Examination<Script>,
  use: (player: Player<Script>) => Promise<Result>,
): Promise<Result> {
  const { submission, launcher, assignment } = examination;
  if (submission.kind === 'command')
    return use(playerOn(commandEndpoint(submission, protocol, examination), model, []));
  return withBuildSite(launcher, assignment.limits.build, async (site) => {
    const path = join(site.folder, 'main');
    if (submission.kind === 'executable') writeInSite(site, 'main', submission.bytes, 0o755);
    const playerAt = (program: string, notes: string[] = []): Player<Script> => {
      const launch = { command: [program], readable: [program, ...runtimeOf(site)] };
      return playerOn(new Endpoint({ protocol, launcher, limits: assignment.limits.run, launch }), model, notes);
    };
    if (submission.kind !== 'source') return use(playerAt(path));
    const files = withProvided(submission.files, assignment);
    const { notes, sources } = await build(site, files, path);
    const own = sources.filter((file) => submission.files.includes(file));
    return use({ ...playerAt(path, notes), source: editableOverProtocol(model, site, { files, own }, playerAt) });
  });
}

function playerOn<Script>(endpoint: Endpoint, model: Model<Script>, notes: string[]): Player<Script> {
  return {
    async play(scenarios) {
      const games = scenarios.map(({ script }) => requestsFor(model.stepsOf(script)));
      const played = await endpoint.play(games);
      return scenarios.flatMap((scenario, index) =>
        played[index] ? [trialOf(model, scenario, played[index](referenceOf(model, scenario).frames))] : [],
      );
    },
    inspect: () => ({ notes }),
  };
}

function withProvided(files: SubmittedFile[], assignment: AssignmentView): SubmittedFile[] {
  const lacking = readProvided(assignment).filter(
    ({ path }) => !files.some((file) => baseName(file.path) === baseName(path)),
  );
  return [...files, ...lacking];
}
