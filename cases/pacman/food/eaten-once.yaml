title: A cell whose food was eaten gives nothing the second time
rules: [eat-food]
board: |
  C._.
input: dad
expect:
  score: 7
  food: 1
  board: |
    _C_.
