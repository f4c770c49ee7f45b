title: The turn in which Pacman is caught is charged once
rules: [turn-cost]
board: |
  >C.
input: i
expect:
  score: -1
  state: losing
