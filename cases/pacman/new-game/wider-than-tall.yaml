title: A new board can have more columns than rows
rules: [new-game]
setup:
  - NewGame 2 5
expect:
  score: 0
  food: 0
  state: onGoing
  board: |
    _____
    _____
