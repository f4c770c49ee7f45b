title: A fruit goes only on an empty cell
rules: [add-fruit]
board: |
  C#._
setup: [AddFruit 0 0, AddFruit 0 1, AddFruit 0 2, AddFruit 0 3, AddFruit 0 3, AddFruit 0 4]
expect: { food: 1, results: [false, false, false, true, false, false] }
