title: Capsules crossed in any of the four directions show again
rules: [ghost-covers]
board: |
  >o_v_
  _o<oo
  C___^
input: ii
expect:
  food: 4
  board: |
    _o@_@
    @o_oo
    C__@_
