title: A ghost moves every turn once power has ended
rules: [scared-pace]
board: |
  Co_______.
  >_________
input: d iiiii iiiii ii
expect:
  board: |
    _C_______.
    ________@_
