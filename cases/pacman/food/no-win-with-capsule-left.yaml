title: The game goes on while a capsule is left
rules: [win]
board: |
  C.o
input: d
expect:
  food: 1
  state: onGoing
  board: |
    _Co
