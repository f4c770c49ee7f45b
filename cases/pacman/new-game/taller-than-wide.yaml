title: A new board can have more rows than columns
rules: [new-game]
setup:
  - NewGame 5 2
expect:
  score: 0
  food: 0
  state: onGoing
  board: |
    __
    __
    __
    __
    __
