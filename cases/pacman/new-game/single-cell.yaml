title: A new board can be a single cell
rules: [new-game]
setup:
  - NewGame 1 1
expect:
  score: 0
  food: 0
  state: onGoing
  board: |
    _
