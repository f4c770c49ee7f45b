#include "lab6.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

// Student files include this one, so it defines no helper whose name could clash with theirs.

void PrintGame(Game* game) {
    std::cout << ' ' << std::string(game->columns, '_') << '\n';
    for (int r = 0; r < game->rows; r++) {
        std::cout << '|' << std::string(game->grid[r], game->columns) << "|\n";
    }
    std::cout << '\\' << std::string(game->columns, '-') << "/\n";
    std::cout << "Score: " << game->score << '\n';
    std::cout << "Food left: " << game->foodCount << std::endl;
}

void PlayGame(Game* game) {
    PrintGame(game);
    while (game->state == onGoing) {
        std::cout << "Move (w/a/s/d, or i to stay):" << std::endl;
        char key;
        if (!(std::cin >> key)) break;

        // Qualified, because a student's header may bring std::left and std::right into scope.
        Direction heading;
        switch (key) {
            case 'w': case 'W': heading = ::up; break;
            case 's': case 'S': heading = ::down; break;
            case 'a': case 'A': heading = ::left; break;
            case 'd': case 'D': heading = ::right; break;
            case 'i': case 'I': heading = ::idle; break;
            default: continue;
        }

        MovePacman(game, heading);
        if (game->state == onGoing) MoveGhosts(game);
        PrintGame(game);
    }
    if (game->state == winning) std::cout << "You win!" << std::endl;
    if (game->state == losing) std::cout << "You lose." << std::endl;
    EndGame(game);
}
