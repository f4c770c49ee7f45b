title: Ghosts turn in the corners of a tall board safely
rules: [memory-safety]
board: |
  ^C^
  ___
  ___
  ___
  ___
  ___
  ___
  ___
  ___
  ___
  ___
  v.v
input: ii
expect:
  board: |
    _C_
    ___
    @_@
    ___
    ___
    ___
    ___
    ___
    ___
    @_@
    ___
    _._
