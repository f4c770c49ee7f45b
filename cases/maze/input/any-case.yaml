title: Capitals and mixed case both move
rules: [input-case]
board: |
  H__
  ___
  __X
input: [DOWN, Down, rIGHT]
# Two steps down and one to the right.
expect:
  board: |
    ___
    ___
    _HX
