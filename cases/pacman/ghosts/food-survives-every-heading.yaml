title: Food crossed in any of the four directions shows again
rules: [ghost-covers]
board: |
  >._v_
  _.<..
  C___^
input: ii
expect:
  food: 4
  board: |
    _.@_@
    @._..
    C__@_
