title: A ghost turns back from a later ghost that has yet to move
rules: [ghost-order]
board: |
  C__.
  _>>_
input: i
expect:
  board: |
    C__.
    @__@
