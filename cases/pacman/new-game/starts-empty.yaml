title: A new game is empty, has no points and is under way
rules: [new-game]
setup:
  - NewGame 3 3
expect:
  score: 0
  food: 0
  state: onGoing
  board: |
    ___
    ___
    ___
