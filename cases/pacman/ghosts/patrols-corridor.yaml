title: A ghost goes back and forth between two walls
rules: [ghost-bounce]
board: |
  C___.
  #>__#
input: iiiii
expect:
  board: |
    C___.
    #_@_#
