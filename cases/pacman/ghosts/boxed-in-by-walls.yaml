title: A ghost between two walls stays where it is
rules: [ghost-boxed-in]
board: |
  C_.#
  #>#^
  ___#
input: ii
expect:
  board: |
    C_.#
    #@#@
    ___#
