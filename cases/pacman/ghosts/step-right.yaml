title: A ghost heading right moves one cell a turn
rules: [ghost-step]
board: |
  C_.
  >__
input: ii
expect:
  board: |
    C_.
    __@
