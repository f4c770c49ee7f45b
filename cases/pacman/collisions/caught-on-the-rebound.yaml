title: A ghost that turns back onto Pacman catches him
rules: [ghost-catches-pacman]
board: |
  #.
  ^_
  C_
input: i
expect:
  state: losing
  board: |
    #.
    __
    @_
