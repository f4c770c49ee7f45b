// What the kit makes public, through `grade/game`. A name that is added here has to keep working in later releases.
export type { Random } from '../../reference/random.ts';
export type { AssignmentView, GameSettings } from '../api/assignment.ts';
export { describeEnding, type Ending } from '../api/ending.ts';
export { GraderError, SubmissionError, UsageError } from '../api/errors.ts';
export type { Examination } from '../api/examination.ts';
export { type Check, type Findings, wholeCheck } from '../api/findings.ts';
export { defineGame, type Game, type Playing, type ScenarioFormat } from '../api/game.ts';
export type { Launcher } from '../api/launcher.ts';
export type { Mistake, Model, Player } from '../api/model.ts';
export type { Scenario, ScenarioFile } from '../api/scenario.ts';
export type { Submission } from '../api/submission.ts';
export type { RuleEvent, Trace } from '../api/trace.ts';
export type { Frame, Transcript } from '../api/transcript.ts';
export { fromModel } from './model/examine.ts';
export { connectOverProtocol } from './model/protocol/connect.ts';
export type { Protocol } from './model/protocol/wire.ts';
export { defineTurnGame } from './turns/define.ts';
export type { Reference, ReferenceContext, TurnGame, TurnMistake } from './turns/spec.ts';
