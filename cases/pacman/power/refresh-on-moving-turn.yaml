title: A capsule eaten when the ghosts are due to move keeps their rhythm
rules: [power-refresh]
board: |
  Co_o.
  >____
input: ddd i
expect:
  board: |
    ___C.
    __X__
