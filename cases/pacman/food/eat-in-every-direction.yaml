title: Food is eaten going right, down, left and up
rules: [eat-food]
board: |
  .C.
  ...
  __.
input: dsaaw
expect:
  score: 45
  food: 1
  board: |
    C__
    ___
    __.
