title: A second ghost is worth as much as the first
rules: [eat-ghost]
board: |
  __##
  Co^^
  ._##
input: ddd
expect:
  score: 447
  board: |
    __##
    ___C
    ._##
