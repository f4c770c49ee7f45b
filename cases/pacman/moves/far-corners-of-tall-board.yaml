title: Pacman reaches the far corners of a tall board safely
rules: [memory-safety]
board: |
  ._
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  __
  C_
  __
input: ssa dds
expect:
  board: |
    ._
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    __
    _C
