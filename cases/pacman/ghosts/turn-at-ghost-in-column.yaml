title: A ghost turns back from the ghost facing it in a column, which follows it
rules: [ghost-bounce]
board: |
  C_
  _v
  _^
  ._
input: i
expect:
  board: |
    C@
    _@
    __
    ._
