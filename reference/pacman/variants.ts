/** Rules that a course may switch on in place of the handout's. */
export interface Variants {
  /** Pacman leaves by one edge and enters at the opposite one. */
  wrapAround?: boolean;
  /** So do the ghosts. */
  ghostsWrap?: boolean;
  /** Scared ghosts move in every turn. */
  fastScaredGhosts?: boolean;
  /** Each further ghost since the last capsule is worth twice the one before. */
  doublingGhostScore?: boolean;
}

/** As in the arcade game, the fourth ghost is the dearest. It also keeps a score within an `int`. */
export const MOST_GHOST_FACTOR = 8;
