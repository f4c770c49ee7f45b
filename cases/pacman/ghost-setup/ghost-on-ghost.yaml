title: A ghost is refused on another ghost, which keeps its heading
rules: [add-ghost]
board: |
  C_.
  ___
setup:
  - AddGhost 1 1 right
  - AddGhost 1 1 left
input: i
expect:
  results: [true, false]
  board: |
    C_.
    __@
