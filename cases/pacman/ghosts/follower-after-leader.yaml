title: A ghost follows into the cell that an earlier ghost has just left
rules: [ghost-order]
board: |
  C__.
  ____
setup:
  - AddGhost 1 2 right
  - AddGhost 1 1 right
input: i
expect:
  board: |
    C__.
    __@@
