title: Capsules are eaten going right, down, left and up
rules: [eat-capsule]
board: |
  oCo
  ooo
  __.
input: dsaaw
expect:
  score: 245
  food: 1
  board: |
    C__
    ___
    __.
