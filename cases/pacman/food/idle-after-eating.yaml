title: Staying where food was eaten does not eat it again
rules: [eat-food]
board: |
  C._.
input: diw
expect:
  score: 7
  food: 1
  board: |
    _C_.
