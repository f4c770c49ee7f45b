title: Pacman outlasts two patrolling ghosts, then dies reaching for a covered capsule
rules: [pacman-meets-ghost]
board: |
  C........
  .#######.
  >_._o_._<
  .#######.
  .........
input: dddddddd ssss aaaaaaaa www iiiiiiii s ddd iiiii d
expect:
  score: 179
  food: 2
  state: losing
  board: |
    _________
    _#######_
    ____@@.__
    _#######_
    _________
