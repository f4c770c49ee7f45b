title: A ghost turns back at the top and at the bottom boundary
rules: [ghost-bounce]
board: |
  C^_
  ___
  ._v
input: i
expect:
  board: |
    C__
    _@@
    .__
