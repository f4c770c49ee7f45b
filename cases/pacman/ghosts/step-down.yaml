title: A ghost heading down moves one cell a turn
rules: [ghost-step]
board: |
  Cv
  __
  ._
input: ii
expect:
  board: |
    C_
    __
    .@
