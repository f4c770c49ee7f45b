import { expect } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { startLauncher } from '../../src/app/pipeline/launcher.ts';
import { generateGame } from '../../src/games/pacman/model/generate.ts';
import { apiOf } from '../../src/games/pacman/program/api.ts';
import { observe } from '../../src/games/pacman/program/observation.ts';
import { withProgram } from '../../src/games/pacman/program/prepare.ts';
import { driverEndpoint } from '../../src/games/pacman/program/program.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import { testOnLinux } from '../support/index.ts';
import { executableOf, sourceWith } from '../support/pacman.ts';

testOnLinux()('a program that waits for a busy grader to read its replies is not taken to be asleep', async () => {
  const assignment = loadAssignment('pacman');
  const submission = await openSubmission(await executableOf(sourceWith()), assignment.limits.unpack);
  const launcher = await startLauncher({ sandbox: false });
  const scripts = Array.from({ length: 1000 }, (_, index) => generateGame(1, index, assignment.settings.constants));
  let stalls = 0;
  const stalling = ({ listener, ...launch }) => {
    const hear = (chunk, control) => {
      if (stalls++ === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
      listener.hear(chunk, control);
    };
    return launcher.launch({ ...launch, listener: { ...listener, hear } });
  };
  const observations = await withProgram({ submission, assignment, launcher }, ({ endpoint }) =>
    observe(
      driverEndpoint(apiOf(assignment.settings), { ...endpoint.options, launcher: { ...launcher, launch: stalling } }),
      scripts.map((script) => ({ script })),
      {
        sharedFrom: 0,
      },
    ),
  );
  expect(observations.map(({ frames, fault }) => fault ?? frames.length)).toEqual(
    scripts.map(({ turns }) => turns.length + 1),
  );
});
