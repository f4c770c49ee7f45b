title: Pacman loses when he and a ghost make for the same cell
rules: [ghost-catches-pacman]
board: |
  C_.
  _^_
input: d
expect:
  state: losing
  board: |
    _@.
    ___
