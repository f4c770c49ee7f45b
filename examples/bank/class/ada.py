balance = 0
while True:
    try:
        words = input("Command: ").split()
    except EOFError:
        break
    if words[0] == "quit":
        break
    amount = int(words[1])
    if words[0] == "withdraw" and amount > balance:
        print("Refused: not enough money")
        continue
    balance += amount if words[0] == "deposit" else -amount
    print("Balance:", balance)
print("Goodbye")
