title: Pacman clears a maze of walls and food
rules: [win]
board: |
  C...#....
  .##.#.##.
  .........
  .##.#.##.
  ....#....
input: w dddd ss dd ww dddd ssss aaa ww dd i aaaaaa dd ss aaa s www
expect:
  score: 276
  food: 0
  state: winning
  board: |
    ____#____
    C##_#_##_
    _________
    _##_#_##_
    ____#____
