title: Pacman reaches the far corners of a wide board safely
rules: [memory-safety]
board: |
  ._____________________C_
  ________________________
input: ddw ssd
expect:
  board: |
    ._______________________
    _______________________C
