title: After a refresh a ghost can move in the last scared turn and in the next
rules: [power-refresh]
board: |
  Coo_____.
  >________
input: dd iiiii iiiii
expect:
  board: |
    __C_____.
    _______@_
