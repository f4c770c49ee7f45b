title: A ghost boxed in for one turn sets off the opposite way once freed
rules: [ghost-boxed-in]
board: |
  C_.
  ___
  ___
  ___
setup:
  - AddGhost 1 1 right
  - AddGhost 1 0 down
  - AddGhost 1 2 down
input: ii
expect:
  board: |
    C_.
    @__
    ___
    @_@
