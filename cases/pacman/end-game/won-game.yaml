title: A game that was won is freed
rules: [end-game]
board: |
  C.
input: d
expect:
  state: winning
