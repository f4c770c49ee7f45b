title: The last food is not eaten when a ghost stands on it
rules: [pacman-meets-ghost]
board: |
  _.C
setup:
  - AddGhost 0 1 left
input: a
expect:
  score: -1
  food: 1
  state: losing
  board: |
    _@_
