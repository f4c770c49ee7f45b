title: A ghost between a wall and the boundary stays where it is
rules: [ghost-boxed-in]
board: |
  >#C_v
  ___.#
  #____
  ^__#<
input: ii
expect:
  board: |
    @#C_@
    ___.#
    #____
    @__#@
