// Lets the account go below zero.
#include <iostream>
#include <string>

int main() {
    std::string command;
    int amount, balance = 0;
    while (std::cout << "Command: " && std::cin >> command && command != "quit") {
        std::cin >> amount;
        if (command == "deposit") {
            balance += amount;
        } else if (balance == 0) {
            std::cout << "Refused: not enough money\n";
            continue;
        } else {
            balance -= amount;
        }
        std::cout << "Balance: " << balance << "\n";
    }
    std::cout << "Goodbye\n";
}
