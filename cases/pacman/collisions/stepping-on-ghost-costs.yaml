title: The turn in which Pacman steps on a ghost is charged
rules: [turn-cost]
board: |
  C>_.
input: d
expect:
  score: -1
  state: losing
