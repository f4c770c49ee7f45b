/** A word from staff that could not be applied, or a record that cannot be trusted. Only staff are shown it. */
export interface Objection {
  text: string;
  /** The slugs of the students whose grades it could affect. Their cells stay blank. */
  holds: string[];
  /** It could affect only those among them who may be late. */
  isAboutLateWork?: boolean;
  /** It is wrong as written, whoever is in the class. */
  isMistake?: boolean;
}
