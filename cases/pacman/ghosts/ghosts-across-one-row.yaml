title: Ghosts facing off a one-row board never reach outside it
rules: [memory-safety]
board: |
  ^C.v
input: ii
expect:
  board: |
    @C.@
