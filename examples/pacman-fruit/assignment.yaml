formatVersion: 1
game: ./game.js
title: Pac-Man with fruit

# game.js gives the points of add-fruit and eat-fruit.
points:
  A:
    api-signature: 2
    memory-safety: 3
    new-game: 3
    end-game: 3
    add-wall: 2
    add-food: 2
    add-pacman: 2
    move-step: 3
    move-blocked: 3
    eat-food: 3
    turn-cost: 2
    win: 2
  B:
    api-signature: 2
    memory-safety: 3
    end-game: 2
    add-wall: 1
    add-food: 1
    add-pacman: 1
    move-step: 1
    move-blocked: 1
    eat-food: 1
    turn-cost: 1
    win: 2
    add-ghost: 5
    ghost-limit: 3
    add-capsule: 5
    ghost-step: 6
    ghost-covers: 6
    ghost-order: 4
    ghost-bounce: 4
    ghost-boxed-in: 4
    pacman-meets-ghost: 4
    ghost-catches-pacman: 4
    eat-capsule: 5
    scared-look: 4
    scared-pace: 4
    power-length: 4
    power-refresh: 4
    eat-ghost: 5
    scared-ghost-arrives: 3
