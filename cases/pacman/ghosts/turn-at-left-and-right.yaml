title: A ghost turns back at the left and at the right boundary
rules: [ghost-bounce]
board: |
  C__.
  <___
  ___>
input: i
expect:
  board: |
    C__.
    _@__
    __@_
