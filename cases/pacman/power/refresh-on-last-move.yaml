title: A capsule eaten with the last move of power keeps the ghosts scared
rules: [power-refresh]
board: |
  Coo_____.
  >________
input: d iiiii iiii d i
expect:
  board: |
    __C_____.
    ______X__
