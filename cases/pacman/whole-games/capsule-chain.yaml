title: Pacman keeps renewing his power and eats three ghosts
rules: [power-refresh]
board: |
  Co..o....o..
  ###########.
  ....o.......
  .###########
  >o____.___..
  ############
  >___________
setup:
  - AddGhost 2 1 right
  - AddGhost 2 3 right
input: ddddddddddd ss aaaaaaaaaaa ss dd iiiiiiii dddd
expect:
  score: 1030
  food: 2
  state: onGoing
  board: |
    ____________
    ###########_
    ____________
    _###########
    ______C___..
    ############
    _@__________
