title: Pacman eats one ghost, dodges another and clears the board
rules: [win]
board: |
  C.......o
  _#######.
  .........
  .#######_
  o........
setup:
  - AddGhost 2 0 right
  - AddGhost 4 4 left
input: dddddddd ss aaaaaaaa ss ddd aaa ww dddddddd s ii s aaaa
expect:
  score: 516
  food: 0
  state: winning
