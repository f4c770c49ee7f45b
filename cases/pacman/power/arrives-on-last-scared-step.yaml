title: A ghost that reaches Pacman with its last scared step is eaten
rules: [scared-ghost-arrives]
board: |
  Co____<.
input: d iiiii iii
expect:
  score: 241
  state: onGoing
  board: |
    _C_____.
