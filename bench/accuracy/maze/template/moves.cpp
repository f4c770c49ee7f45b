// What is legal, what is listed, and what a move does.
string fill(string text, const string& name, int number = 0, const string& way = "") {
  const string marks[] = {"{n}", "{way}", "{name}"}, values[] = {std::to_string(number), way, name};
  for (int mark = 0; mark < 3; mark++) {
    size_t at = text.find(marks[mark]);
    if (at != string::npos) text.replace(at, marks[mark].size(), values[mark]);
  }
  return text;
}

void say(const char* text, int who = HUMAN, int number = 0, const string& way = "") {
  if (*text) cout << fill(text, players[who].name, number, way) << "\n";
}

// The list and the move both go through here, so mislabelled keys are one cause.
int target(int place, int way, bool wraps = false) {
  if (FAULT_SWAPPED_AXES) way ^= 2;
  if (FAULT_LEFT_AND_RIGHT_SWAPPED && way >= 2) way ^= 1;
  if (FAULT_UP_AND_DOWN_SWAPPED && way < 2) way ^= 1;
  return beside(place, way, wraps);
}

bool mayEnter(int who, int place, bool throughWalls = false) {
  if (place == NOWHERE) return false;
  if (enemyAt(place) != NOBODY) return !(FAULT_ENEMY_SQUARE_REFUSED && who == HUMAN);
  if (place == players[HUMAN].place) return true;
  if (ground[place] == WALL) return throughWalls;
  return who == HUMAN || place != goal || ENEMY_ON_EXIT_YES;
}

bool isLegal(int who, int way) { return mayEnter(who, target(players[who].place, way)); }
bool canMove(int who) { return isLegal(who, 0) || isLegal(who, 1) || isLegal(who, 2) || isLegal(who, 3); }
bool goesBackToTop(int from, int to) { return to < columns && from >= columns; }

bool isListed(int who, int way) {
  int from = FAULT_LIST_LAGS_A_MOVE ? players[who].previous : players[who].place, to = target(from, way);
  if (FAULT_LISTS_ALL_FOUR) return true;
  if (!mayEnter(who, to, FAULT_LISTS_WALLS)) return false;
  if (FAULT_LIST_OMITS_TREASURE && isTreasure(to)) return false;
  return !(FAULT_LIST_OMITS_WAY_BACK_TO_TOP && goesBackToTop(from, to));
}

void collect(int who, int place) {
  if (!isTreasure(place) || spent[place] || (who != HUMAN && !ENEMY_COLLECTS_YES)) return;
  int value = TREASURE_VALUES[ground[place] - TREASURE];
  if (FAULT_TREASURE_PAYS_TEN && value == 100) value = 10;
  int& points = players[FAULT_ENEMY_TREASURE_PAYS_HUMAN ? HUMAN : who].points;
  if (FAULT_TREASURE_SETS_SCORE) points = value;
  else if (!FAULT_TREASURE_PAYS_NOTHING) points += value;
  if (FAULT_TREASURE_STAYS_DRAWN) spent[place] = true;
  else if (!FAULT_TREASURE_STAYS) ground[place] = FLOOR;
  say(TREASURE_TEXT, who, value);
}

void reachExit() {
  if (!exitPaid && !FAULT_NO_EXIT_POINT) players[HUMAN].points += FAULT_EXIT_PAYS_HUNDRED ? 100 : 1;
  exitPaid = true;
  if (FAULT_EXIT_DOES_NOT_END) return;
  for (int place = 0; FAULT_EXIT_WANTS_ALL_TREASURE && place < squareCount(); place++)
    if (isTreasure(place)) return;
  state = WON;
}

void moveHuman(int to) {
  Player& human = players[HUMAN];
  if (doomed) abort();
  if (FAULT_CRASH_GOING_BACK_TO_TOP && goesBackToTop(human.place, to)) raise(SIGSEGV);
  trail[human.place] = FAULT_TRAIL;
  human.previous = human.place, human.place = to;
  if (enemyAt(to) != NOBODY && !FAULT_HUMAN_SURVIVES_ENEMY) {
    state = CAUGHT;
    return;
  }
  collect(HUMAN, to);
  if (ground[to] == TRAP) {
    say(TRAP_TEXT);
    if (--lives == 0) state = PERISHED;
  }
  if (to == goal) reachExit();
}

void moveEnemy(int who, int to) {
  Player& enemy = players[who];
  int other = enemyAt(to);
  if (other != NOBODY && FAULT_ENEMIES_SWAP) players[other].place = enemy.place;
  else if (other != NOBODY && !FAULT_ENEMIES_MERGE) return say(BUMP_TEXT, who);
  if (to == players[HUMAN].place) {
    if (FAULT_ENEMY_BOUNCES_OFF_HUMAN) return;
    if (!FAULT_ENEMY_DOES_NOT_KILL) state = CAUGHT;
  }
  trail[to] = false;
  enemy.previous = enemy.place, enemy.place = to;
  if (to != players[HUMAN].place) collect(who, to);
}

// The way that an automatic enemy takes. It has at least one.
int chooseWay(int who) {
  if (SEEDING_EACH_ENEMY_MOVE) seed();
  int ways[4], count = 0, human = players[HUMAN].place, best = NOWHERE, least = FAR;
  for (int way : ORDER)
    if (isLegal(who, way)) ways[count++] = way;
  for (int way : DRIFT_WAYS)
    if (STRATEGY_DRIFT && isLegal(who, way)) return way;
  for (int at = 0; at < count && (STRATEGY_GREEDY || STRATEGY_SHORTEST_PATH); at++) {
    int to = target(players[who].place, ways[at]);
    int steps = STRATEGY_GREEDY ? abs(to / columns - human / columns) + abs(to % columns - human % columns) : stepsBetween(to, human);
    if (steps < least) least = steps, best = ways[at];
  }
  return best != NOWHERE ? best : ways[roll(count)];
}
