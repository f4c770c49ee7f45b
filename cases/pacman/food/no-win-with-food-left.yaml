title: The game goes on while one food is left
rules: [win]
board: |
  C..#.
input: dd
expect:
  food: 1
  state: onGoing
