title: A capsule under a ghost does not save Pacman
rules: [pacman-meets-ghost]
board: |
  o.
  C_
setup:
  - AddGhost 0 0 right
input: w
expect:
  score: -1
  food: 2
  state: losing
  board: |
    @.
    __
