title: The food that an arriving scared ghost stood on stays on the board
rules: [scared-ghost-arrives]
board: |
  Co.<.
input: d ii
expect:
  score: 247
  food: 2
  board: |
    _C._.
