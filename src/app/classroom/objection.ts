/** A word from staff that could not be applied, or a record that cannot be trusted. Only staff are shown it. */
export interface Objection {
  text: string;
  /** The slugs of the students whose grades it could affect. Their cells stay blank. */
  holds: string[];
  /** It is wrong as written, whoever is in the class. */
  isMistake?: boolean;
}
