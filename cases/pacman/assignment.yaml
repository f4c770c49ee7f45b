formatVersion: 1
game: pacman
title: Pac-Man lab

# A rule earns its points when no check charged to it fails and its event was seen.
# What a Part A rule says about ghosts and capsules is paid from its share in Part B.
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

# Everyone gets the points of these rules, and nobody is graded again.
# waive: [power-refresh]

manual:
  oral: 30

latePerDay: 20
# Minutes past the deadline that cost nothing.
graceMinutes: 0

# With false, only staff are shown which lines of the source to look at.
showLines: true

deductions:
  globalVariable: 10
  waiveUnwrittenGlobals: false

constants:
  foodScore: 10
  capsuleScore: 50
  ghostScore: 200
  turnCost: 1
  capsuleDuration: 10
  maxGhosts: 30

# Random games that every grade includes. With a seed of your own, no solution can be fitted to them.
generated:
  games: 200
  seed: 1

limits:
  run:
    cpuSeconds: 1
    idleSeconds: 1
    wallSeconds: 30
    memoryMb: 512
    outputKb: 1024
    fileMb: 8
    scratchMb: 32
    processes: 32
  build:
    cpuSeconds: 40
    idleSeconds: 5
    wallSeconds: 900
    memoryMb: 2048
    outputKb: 32768
    fileMb: 128
    scratchMb: 512
    processes: 64
  unpack:
    sizeMb: 100
    files: 5000
