// Maze in words, with moves chosen from a numbered menu. Run "make", then "./maze".
// Step 2: pits cost a life. Step 3: the trolls wander by themselves.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>

const int kRows = 5, kCols = 6;

struct Walker {
  std::string name;
  int row, col, score;
};

struct Way {
  std::string name;
  int row, col;
};

class Cave {
 public:
  // Digs a new cave and lets two trolls in.
  Cave() : engine_(std::chrono::system_clock::now().time_since_epoch().count()) {
    for (auto &row : floor_)
      for (std::string &square : row) square = Chance(20) ? "rock" : Chance(10) ? "gold" : Chance(6) ? "pit" : "path";
    floor_[0][0] = "path";
    floor_[kRows - 1][kCols - 1] = "door";
    for (const char *name : {"Grub", "Snag"}) {
      int row, col;
      do row = engine_() % kRows, col = engine_() % kCols;
      while (Seen(row, col) != "path");
      walkers_.push_back({name, row, col, 0});
    }
  }

  // Plays to the end and prints the scores.
  void Play() {
    while (!is_over_) {
      Draw();
      Walk(walkers_[0], Ask());
      for (size_t troll = 1; troll < walkers_.size() && !is_over_; troll++) {
        std::vector<Way> ways = WaysOf(walkers_[troll]);
        if (!ways.empty()) Walk(walkers_[troll], ways[engine_() % ways.size()]);
      }
    }
    std::cout << "NAME    SCORE\n";
    for (const Walker &walker : walkers_) std::cout << std::setw(8) << walker.name << walker.score << "\n";
  }

 private:
  // True that many times in a hundred.
  bool Chance(unsigned percent) { return engine_() % 100 < percent; }

  // The word for a square.
  std::string Seen(int row, int col) const {
    for (size_t index = walkers_.size(); index-- > 0;)
      if (walkers_[index].row == row && walkers_[index].col == col) return index == 0 ? "YOU" : "troll";
    return floor_[row][col];
  }

  // The legal moves of a walker.
  std::vector<Way> WaysOf(const Walker &walker) const {
    const int row = walker.row, col = walker.col;
    std::vector<Way> ways;
    for (Way way : {Way{"North", row - 1, col}, {"East", row, col + 1}, {"South", row + 1, col}, {"West", row, col - 1}})
      if (way.row >= 0 && way.row < kRows && way.col >= 0 && way.col < kCols && floor_[way.row][way.col] != "rock")
        ways.push_back(way);
    return ways;
  }

  // Prints the cave with its rows and columns numbered.
  void Draw() const {
    std::cout << std::left << "\n   ";
    for (int col = 0; col < kCols; col++) std::cout << std::setw(7) << col;
    for (int row = 0; row < kRows; row++) {
      std::cout << "\n" << std::setw(3) << row;
      for (int col = 0; col < kCols; col++) std::cout << std::setw(7) << Seen(row, col);
    }
    std::cout << "\nLives: " << lives_ << "\n";
  }

  // Shows the menu until one of its numbers is typed.
  Way Ask() const {
    const std::vector<Way> ways = WaysOf(walkers_[0]);
    for (std::string line;;) {
      for (size_t index = 0; index < ways.size(); index++) std::cout << index + 1 << ") " << ways[index].name << "\n";
      std::cout << "Number: ";
      if (!std::getline(std::cin, line)) std::exit(0);
      for (size_t index = 0; index < ways.size(); index++)
        if (line == std::to_string(index + 1)) return ways[index];
    }
  }

  // Takes a legal step and settles what is met there.
  void Walk(Walker &walker, const Way &way) {
    const bool is_human = &walker == &walkers_[0];
    const std::string met = Seen(way.row, way.col);
    if (met == "troll" && !is_human) return;
    walker.row = way.row;
    walker.col = way.col;
    if (met == "gold") walker.score += 100, floor_[way.row][way.col] = "path";
    if (met == "door" && is_human) walker.score += 1, is_over_ = true;
    if (met == "troll" || met == "YOU") is_over_ = true;
    if (met == "pit" && is_human) {
      std::cout << "You fall into a pit and lose a life.\n";
      is_over_ = --lives_ == 0;
    }
  }

  std::mt19937 engine_;
  std::string floor_[kRows][kCols];
  std::vector<Walker> walkers_{{"You", 0, 0, 0}};
  int lives_ = 2;
  bool is_over_ = false;
};

// Waits for the player, then plays one game.
int main() {
  std::cout << "Find the door, and mind the trolls.\nPress Enter to begin.";
  std::cin.get();
  Cave().Play();
}
