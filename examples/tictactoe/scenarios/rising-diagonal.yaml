title: X wins from the bottom left to the top right
rules: [win-diagonal]
input: 7 1 5 2 3
expect: { state: X-wins }
