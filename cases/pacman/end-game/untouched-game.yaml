title: A game that was never played is freed
rules: [end-game]
setup:
  - NewGame 3 3
expect:
  board: |
    ___
    ___
    ___
