title: The turn in which Pacman eats a ghost is charged
rules: [turn-cost]
board: |
  Co_<.
input: dd
expect:
  score: 248
