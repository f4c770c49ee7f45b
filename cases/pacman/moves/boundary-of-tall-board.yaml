title: The bottom and right boundaries of a tall board stop Pacman
rules: [move-blocked]
board: |
  ._
  __
  _C
  __
input: dss
expect:
  board: |
    ._
    __
    __
    _C
