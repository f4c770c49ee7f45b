title: Scared ghosts move every other turn for as long as power lasts
rules: [scared-pace]
board: |
  Co_____.
  >_______
  _______<
input: d iiiii iiii
expect:
  board: |
    _C_____.
    _____X__
    __X_____
