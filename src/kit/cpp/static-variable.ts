export interface StaticVariable {
  /** With its namespaces and classes. */
  name: string;
  identifier: string;
  file: string;
  line: number;
  /** Declared `static` inside a function. */
  isLocal: boolean;
  /** An array, or a pointer to something mutable: a function that is given it can write through it. */
  isArrayOrPointer: boolean;
  /** Such as `const char*`: what it points to is constant, though it is not. */
  pointsToConstant: boolean;
  /** Declared `const`, but with a `mutable` member, or with a pointer that the code writes through. */
  isConstInNameOnly: boolean;
}
