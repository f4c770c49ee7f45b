title: A win on the last empty cell is no draw
rules: [win-diagonal]
input: 1 2 3 4 5 6 8 7 9
expect: { state: X-wins }
