title: A ghost heading left moves one cell a turn
rules: [ghost-step]
board: |
  C_.
  __<
input: ii
expect:
  board: |
    C_.
    @__
