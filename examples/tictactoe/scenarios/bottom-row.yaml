title: X wins along the bottom row
rules: [win-row]
input: 7 1 8 2 9
expect: { state: X-wins }
