import type { Fault, Observation } from '../../../api/trace.ts';
import type { Frame } from '../../../api/transcript.ts';
import { excerpt } from '../../../api/visible.ts';
import type { Cut, Exchange } from './reader.ts';
import type { Request } from './wire.ts';
import { nameOf, type Protocol, parseFrame, replyForms, spells } from './wire.ts';

/**
 * Reads a game's replies up to the first that is missing or has the wrong form. A frame that is the `likely` one for its
 * turn is that very object, so that it takes no memory and is compared at a glance.
 */
export function observationReader(
  protocol: Protocol,
  faultOf: (cut: Cut, request: Request, stderr: string) => Fault,
): (requests: Request[], exchange: Exchange, likely?: Frame[]) => Observation {
  const forms = replyForms(protocol);
  return (requests, { replies, cut, leak, checksLeaks, stderr = '' }, likely = []) => {
    const observation: Observation = { results: [], frames: [], leak, checksLeaks, stderr };
    for (let index = 0; index < requests.length; index++) {
      const request = requests[index] as Request;
      const reply = replies[index];
      const isLast = index >= replies.length - 1;
      const hasForm = reply !== undefined && forms[request.expects].test(reply);
      // A reply that a crash cut in half is no reply, and half a frame can end in a bar and so look whole.
      if (cut && isLast && (!hasForm || (cut.isInFrame && request.expects === 'frame')))
        return { ...observation, fault: faultOf(cut, request, stderr) };
      if (!hasForm)
        return { ...observation, fault: badReply(request, reply ?? '', protocol.advice?.[request.expects]) };
      if (request.expects === 'frame') {
        const frame = likely[observation.frames.length];
        observation.frames.push(frame && spells(reply, frame, protocol) ? frame : parseFrame(reply, protocol));
      }
      if (request.expects === 'result') observation.results.push(reply === 'true');
    }
    return observation;
  };
}

/** A driver that cannot answer says why, after the word `invalid`. */
function badReply(request: Request, reply: string, advice: string | undefined): Fault {
  const invalid = /^invalid (.)(.*)/.exec(reply);
  const description = invalid
    ? `${invalid[1]?.toUpperCase()}${excerpt(invalid[2] ?? '', 1)}`
    : `"${excerpt(reply, 1, 120)}" is not a reply to "${request.line}"${advice ? `; it should be ${advice}` : ''}`;
  return { verdict: 'failed', description, signature: `${nameOf(request)} reply`, inside: nameOf(request) };
}
