title: A ghost catches nobody on the cell that Pacman has just left
rules: [ghost-step]
board: |
  >C.
  ___
input: s
expect:
  state: onGoing
  board: |
    _@.
    _C_
