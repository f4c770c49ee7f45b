formatVersion: 1
game: maze
title: Maze homework

# A rule earns its points when the referee saw it hold and never saw it broken. One it could not see is pending.
points:
  Step 1:
    board-corners: 4
    board-varies: 3
    wall-rate: 4
    treasure-rate: 4
    enemy-start: 3
    moves-listed: 7
    move-step: 8
    move-blocked: 6
    input-case: 3
    input-invalid: 4
    treasure-points: 5
    treasure-vanishes: 4
    human-meets-enemy: 4
    enemy-catches-human: 4
    enemy-meets-enemy: 3
    exit-ends: 5
    exit-point: 2
    final-report: 4
    keeps-running: 3
  Step 2:
    step-2-feature: 5

# Everyone gets the points of these rules, and nobody is graded again.
# waive: [exit-point]

manual:
  style: 15

extraCredit:
  step-3: 15

deductions:
  doesNotCompile: 30
  doesNotRun: 30

latePerDay: 0
# Minutes past the deadline that cost nothing.
graceMinutes: 0

# The enemy rules in a game that has no enemies: undetermined, passed or failed.
withoutEnemies: undetermined

constants:
  wallPercent: 20
  treasurePercent: 10
  treasurePoints: 100
  exitPoints: 1

limits:
  run:
    cpuSeconds: 1
    idleSeconds: 1
    outputKb: 256
