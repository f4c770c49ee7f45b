import { SubmissionError, UnreadableProgram } from '../../../api/errors.ts';
import { errorsIn, missingHeaderIn } from '../diagnostics.ts';
import { OTHER_HEADERS, STRAY_HEADERS } from '../forgiving/stand-ins.ts';

/** Code that may be right needs a part of the standard that this compiler lacks. */
export class CompilerGap extends UnreadableProgram {}

/** Whether a build failed over the file, so that a program which can do without that file is none the worse. */
export function isAboutCode(error: unknown): boolean {
  return error instanceof SubmissionError || error instanceof CompilerGap;
}

/** Those from C++17 on. */
const RECENT_HEADERS = `any barrier bit charconv compare concepts contracts coroutine debugging execution expected
filesystem flat_map flat_set format generator hazard_pointer hive inplace_vector latch linalg mdspan memory_resource meta
numbers optional print ranges rcu semaphore simd source_location span spanstream stacktrace stdbit.h stdckdint.h stdfloat
stop_token string_view syncstream text_encoding variant version`.split(/\s+/);

export function compilerGapIn(messages: string): CompilerGap | undefined {
  const header = missingHeaderIn(messages);
  if (header === undefined || ![...RECENT_HEADERS, ...STRAY_HEADERS, ...OTHER_HEADERS].includes(header))
    return undefined;
  const path = errorsIn(messages).at(-1)?.path ?? 'The code';
  return new CompilerGap(
    `${path} includes <${header}>, a standard header that the grader's compiler lacks. That is no fault of the submission. Grade it with a newer compiler, named in CXX, or by hand.`,
  );
}
