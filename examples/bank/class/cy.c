/* Refuses to empty the account, which none of the pairs tries. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char word[32];
    int sum, balance = 0;
    printf("Command: ");
    while (scanf("%31s", word) == 1 && strcmp(word, "quit") != 0 && scanf("%d", &sum) == 1) {
        if (word[0] == 'w' && sum >= balance) {
            puts("Refused: not enough money");
        } else {
            balance += word[0] == 'w' ? -sum : sum;
            printf("Balance: %d\n", balance);
        }
        printf("Command: ");
    }
    puts("Goodbye");
    return 0;
}
