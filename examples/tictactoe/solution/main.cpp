// A correct tic-tac-toe. It answers the grader's requests, a line each, on its standard input.
#include <iostream>
#include <string>

const int STRIKES = 3;
const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

struct Game {
    std::string board = std::string(9, ' ');
    std::string state = "playing";
    int player = 0;  // 0 is X and 1 is O
    int strikes[2] = {0, 0};
};

char MarkOf(int player) { return player == 0 ? 'X' : 'O'; }

bool HasLine(const Game& game, char mark) {
    for (const auto& line : LINES) {
        if (game.board[line[0]] == mark && game.board[line[1]] == mark && game.board[line[2]] == mark) return true;
    }
    return false;
}

bool Block(Game& game, int cell) {
    if (cell < 1 || cell > 9 || game.board[cell - 1] != ' ') return false;
    game.board[cell - 1] = '#';
    return true;
}

void Turn(Game& game, int cell) {
    if (game.board[cell - 1] != ' ') {
        game.strikes[game.player]++;
        if (game.strikes[game.player] == STRIKES) game.state = MarkOf(1 - game.player) + std::string("-wins");
        return;
    }
    char mark = MarkOf(game.player);
    game.board[cell - 1] = mark;
    if (HasLine(game, mark)) game.state = mark + std::string("-wins");
    else if (game.board.find(' ') == std::string::npos) game.state = "draw";
    game.player = 1 - game.player;
}

std::string Frame(const Game& game) {
    std::string next = game.state == "playing" ? std::string(1, MarkOf(game.player)) : "nobody";
    std::string text = "frame " + next + " " + game.state + " |";
    for (int row = 0; row < 3; row++) text += game.board.substr(3 * row, 3) + "|";
    return text;
}

int main() {
    std::cout << "@grade hello 1 tictactoe" << std::endl;
    Game game;
    std::string request;
    while (std::cin >> request) {
        int cell = 0;
        if (request == "Block" || request == "Turn") std::cin >> cell;
        if (request == "NewGame") game = Game();
        if (request == "Turn") Turn(game, cell);

        std::string reply = "ok";
        if (request == "Block") reply = Block(game, cell) ? "true" : "false";
        if (request == "Turn" || request == "Show") reply = Frame(game);
        std::cout << "@grade " << reply << std::endl;
    }
}
