title: Every ghost up to the limit is accepted
rules: [ghost-limit]
setup:
  - NewGame 3 10
  - AddGhost 0 0 right
  - AddGhost 0 1 right
  - AddGhost 0 2 right
  - AddGhost 0 3 right
  - AddGhost 0 4 right
  - AddGhost 0 5 right
  - AddGhost 0 6 right
  - AddGhost 0 7 right
  - AddGhost 0 8 right
  - AddGhost 0 9 right
  - AddGhost 1 0 right
  - AddGhost 1 1 right
  - AddGhost 1 2 right
  - AddGhost 1 3 right
  - AddGhost 1 4 right
  - AddGhost 1 5 right
  - AddGhost 1 6 right
  - AddGhost 1 7 right
  - AddGhost 1 8 right
  - AddGhost 1 9 right
  - AddGhost 2 0 right
  - AddGhost 2 1 right
  - AddGhost 2 2 right
  - AddGhost 2 3 right
  - AddGhost 2 4 right
  - AddGhost 2 5 right
  - AddGhost 2 6 right
  - AddGhost 2 7 right
  - AddGhost 2 8 right
  - AddGhost 2 9 right
expect:
  results:
    [
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      true,
    ]
  board: |
    @@@@@@@@@@
    @@@@@@@@@@
    @@@@@@@@@@
