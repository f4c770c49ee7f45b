title: X wins along the top row
rules: [win-row]
input: 1 4 2 5 3
expect: { state: X-wins }
