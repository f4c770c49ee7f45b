title: A shortest-path enemy goes round a wall
rules: [enemy-catches-human]
enemies: shortest-path
board: |
  H#E
  ___
  ##X
input: [down, up, down]
# Its way is down, left, left; the human steps down into the end of it on turn 3.
expect:
  state: destroyed
  board: |
    _#_
    E__
    ##X
