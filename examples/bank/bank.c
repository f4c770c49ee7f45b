/* The model solution: an account that takes "deposit N", "withdraw N" and "quit". */
#include <stdio.h>
#include <string.h>

int main(void) {
    char command[16];
    int amount, balance = 0;
    for (;;) {
        printf("Command: ");
        if (scanf("%15s", command) != 1 || strcmp(command, "quit") == 0) break;
        if (scanf("%d", &amount) != 1) break;
        if (strcmp(command, "deposit") == 0) {
            balance += amount;
        } else if (amount > balance) {
            printf("Refused: not enough money\n");
            continue;
        } else {
            balance -= amount;
        }
        printf("Balance: %d\n", balance);
    }
    printf("Goodbye\n");
    return 0;
}
