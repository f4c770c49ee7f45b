title: Each food added is shown and counted
rules: [add-food]
setup:
  - NewGame 2 3
  - AddFood 0 2
  - AddFood 1 0
expect:
  score: 0
  food: 2
  results: [true, true]
  board: |
    __.
    .__
