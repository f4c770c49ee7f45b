// Maze in colour, inside a box, played with W A S D. Run "make", then "./maze".
// Step 2: every board has a way out. Step 3: the enemies take a shortest path to the human.
#include <cctype>
#include <iostream>
#include <random>
#include <string>
#include <vector>

struct Piece {
  std::string name;
  int place, points;
};

class Game {
 public:
  // Rolls boards of this size until one can be solved.
  Game(const std::string &name, int side) : side_(side), pieces_{{name, 0, 0}} {
    std::mt19937 engine{std::random_device{}()};
    std::bernoulli_distribution wall(0.2), treasure(0.1);
    do {
      ground_ = " ";
      while (int(ground_.size()) < side * side - 1) ground_ += wall(engine) ? '#' : treasure(engine) ? '$' : ' ';
      ground_ += 'X';
    } while (DistancesTo(0).back() < 0);
    for (int enemy = 1; enemy <= 2;) {
      int place = engine() % ground_.size();
      if (Look(place) == ' ') pieces_.push_back({"Hunter " + std::to_string(enemy++), place, 0});
    }
  }

  // Plays to the end and prints the points.
  void Play() {
    while (result_.empty()) {
      Draw();
      Move(pieces_[0], Ask());
      for (size_t enemy = 1; enemy < pieces_.size() && result_.empty(); enemy++) Chase(pieces_[enemy]);
    }
    Draw();
    std::cout << result_ << "\n";
    for (const Piece &piece : pieces_) std::cout << "  " << piece.name << ": " << piece.points << "\n";
  }

 private:
  // The square in a direction (w, s, a or d), or -1 for a wall, the edge or another key.
  int Step(int place, char key) const {
    int row = place / side_ + (key == 's') - (key == 'w'), col = place % side_ + (key == 'd') - (key == 'a');
    int next = row * side_ + col;
    bool is_inside = row >= 0 && row < side_ && col >= 0 && col < side_;
    return is_inside && next != place && ground_[next] != '#' ? next : -1;
  }

  // Steps from each square to the goal, or -1 where there is no way.
  std::vector<int> DistancesTo(int goal) const {
    std::vector<int> distances(ground_.size(), -1), queue{goal};
    distances[goal] = 0;
    for (size_t done = 0; done < queue.size(); done++) {
      for (char key : std::string("wsad")) {
        int next = Step(queue[done], key);
        if (next < 0 || distances[next] >= 0) continue;
        distances[next] = distances[queue[done]] + 1;
        queue.push_back(next);
      }
    }
    return distances;
  }

  // The letter that is seen on a square.
  char Look(int place) const {
    for (size_t enemy = 1; enemy < pieces_.size(); enemy++)
      if (pieces_[enemy].place == place) return 'M';
    return pieces_[0].place == place ? '@' : ground_[place];
  }

  // Clears the terminal and draws the board.
  void Draw() const {
    std::string rule = "+";
    for (int col = 0; col < side_; col++) rule += "---+";
    std::cout << "\033[2J\033[H" << "Score: " << pieces_[0].points << "\n" << rule << "\n";
    for (int place = 0; place < side_ * side_; place++) {
      char look = Look(place);
      std::cout << "| \033[1;" << (look == 'M' ? 31 : look == '$' ? 33 : 36) << "m" << look << "\033[0m ";
      if (place % side_ == side_ - 1) std::cout << "|\n" << rule << "\n";
    }
  }

  // Asks until a legal key comes, and returns the square that it leads to.
  int Ask() const {
    const std::string keys = "wsad", names[] = {"up", "down", "left", "right"};
    for (;;) {
      std::cout << "You may go";
      for (int index = 0; index < 4; index++)
        if (Step(pieces_[0].place, keys[index]) >= 0) std::cout << " " << names[index];
      std::cout << ".\nKey (w/a/s/d): ";
      char key;
      if (!(std::cin >> key)) std::exit(0);
      int next = Step(pieces_[0].place, std::tolower(key));
      if (next >= 0) return next;
      std::cout << "No way through there.\n";
    }
  }

  // Takes one step along a shortest path to the human, if there is one.
  void Chase(Piece &enemy) {
    std::vector<int> distances = DistancesTo(pieces_[0].place);
    for (char key : std::string("wsad")) {
      int next = Step(enemy.place, key);
      if (next >= 0 && distances[next] < distances[enemy.place]) return Move(enemy, next);
    }
  }

  // Puts a piece on a neighbouring square and settles what it meets there.
  void Move(Piece &piece, int next) {
    bool is_human = &piece == &pieces_[0];
    char met = Look(next);
    if (met == 'M' && !is_human) return;
    piece.place = next;
    if (met == 'M' || met == '@') result_ = "A hunter has you.";
    if (met == '$') piece.points += 100, ground_[next] = ' ';
    if (met == 'X' && is_human) piece.points += 1, result_ = "You are free.";
  }

  int side_;
  std::string ground_, result_;
  std::vector<Piece> pieces_;
};

// Asks for a name and a size, and plays for as long as the player likes.
int main() {
  std::string name, answer;
  std::cout << "What is your name? ";
  std::getline(std::cin, name);
  do {
    do std::cout << "Choose a board (small, large): ";
    while (std::cin >> answer && answer != "small" && answer != "large");
    Game(name, answer == "small" ? 6 : 9).Play();
    std::cout << "Play again? (y/n) ";
  } while (std::cin >> answer && answer == "y");
}
