title: A ghost boxed in from above and below sets off the opposite way once freed
rules: [ghost-boxed-in]
board: |
  C___
  ____
  .___
setup:
  - AddGhost 1 1 up
  - AddGhost 0 1 right
  - AddGhost 2 1 right
input: ii
expect:
  board: |
    C__@
    ____
    .@_@
