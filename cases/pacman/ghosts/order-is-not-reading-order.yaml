title: The ghost added first moves first even when it stands further right
rules: [ghost-order]
board: |
  C___.
  _____
setup:
  - AddGhost 1 3 left
  - AddGhost 1 1 right
input: i
expect:
  board: |
    C___.
    @_@__
