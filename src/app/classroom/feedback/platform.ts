import type { Form } from './forms.ts';
import type { Recipient } from './recipients.ts';

/** The entries that reach the owners of one hand-in; or why none can, as a clause. */
export type Address = { paths: string[]; form: Form } | { reason: string };

/** A platform that takes a zip of feedback, as it stands to one class. */
export interface Platform {
  name: string;
  addressOf(recipient: Recipient): Address;
  /** How to upload the zip, and what to know first. */
  advice(reached: Recipient[]): string[];
}
