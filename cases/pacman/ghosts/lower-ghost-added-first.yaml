title: The ghost added first moves first even when it stands in a lower row
rules: [ghost-order]
board: |
  C__
  ___
  ___
  __.
setup:
  - AddGhost 2 0 right
  - AddGhost 1 1 down
input: i
expect:
  board: |
    C@_
    ___
    _@_
    __.
