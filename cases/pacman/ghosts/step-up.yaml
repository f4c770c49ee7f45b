title: A ghost heading up moves one cell a turn
rules: [ghost-step]
board: |
  C_
  __
  .^
input: ii
expect:
  board: |
    C@
    __
    ._
