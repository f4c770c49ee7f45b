title: Ghosts facing off a one-column board never reach outside it
rules: [memory-safety]
board: |
  <
  C
  .
  >
input: ii
expect:
  board: |
    @
    C
    .
    @
