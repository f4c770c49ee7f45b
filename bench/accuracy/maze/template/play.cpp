// From the opening questions to the last game.
void takeTurn(int who) {
  if (who != HUMAN && !canMove(who)) return say(STUCK_TEXT, who);
  showTurn(who, who == HUMAN || !DRAWING_EACH_ROUND);
  int to;
  if (who == HUMAN || STRATEGY_TYPED) {
    to = askMove(who);
  } else {
    int way = chooseWay(who);
    if (!NARRATION_NONE) say(NARRATION_TEXT, who, 0, DIRECTION_NAMES[way]);
    to = target(players[who].place, way);
  }
  if (to == NOWHERE) return;
  if (who == HUMAN) moveHuman(to);
  else moveEnemy(who, to);
  if (DRAWING_AFTER_MOVES_TOO && state == PLAYING) drawBoard(), cout << "\n";
}

void playGame() {
  newGame();
  if (IMPROVEMENT_TURNS) say(TURN_LIMIT_TEXT, HUMAN, TURN_LIMIT);
  if (IMPROVEMENT_TIME) say(TIME_LIMIT_TEXT, HUMAN, SECONDS_LIMIT);
  for (; state == PLAYING; turn++) {
    takeTurn(HUMAN);
    bool isLate = (IMPROVEMENT_TURNS && turn + 1 >= TURN_LIMIT) || (IMPROVEMENT_TIME && secondsLeft() <= 0);
    if (state == PLAYING && isLate) state = TOO_LATE;
    for (int who = 1; who < playerCount && state == PLAYING; who++) takeTurn(who);
    if (PAUSE_YES && state == PLAYING) cout << PAUSE_QUESTION, readLine();
  }
  if (LAST_BOARD_YES) clearScreen(), drawBoard();
  say(state == WON ? WIN_TEXT : state == CAUGHT ? CAUGHT_TEXT : state == PERISHED ? PERISH_TEXT : TOO_LATE_TEXT);
  if (FAULT_CRASH_BEFORE_REPORT) abort();
  report();
  if (FAULT_CRASH_AFTER_REPORT) abort();
}

void welcome() {
  for (int who = 0; who < 4; who++) players[who].name = PLAYER_NAMES[who];
  if (BANNER_YES) say(BANNER_TEXT);
  if (ASKS_NAME_YES) {
    cout << NAME_QUESTION;
    string name = readLine();
    if (!name.empty()) players[HUMAN].name = name;
  }
  if (INSTRUCTIONS_ALWAYS || (INSTRUCTIONS_OFFERED && askYes(INSTRUCTIONS_QUESTION))) say(INSTRUCTIONS_TEXT);
  if (ASKS_SIZE_YES) rows = columns = askNumber(SIZE_QUESTION, 4, 10, ROWS);
  if (!ASKS_DIFFICULTY_NO) difficulty = askNumber(DIFFICULTY_QUESTION, 1, 3, 2);
  if (ASKS_ENEMIES_YES) playerCount = 1 + askNumber(ENEMIES_QUESTION, 1, 3, ENEMY_COUNT);
  if (GLYPH_KEY_ONCE) drawGlyphKey();
  if (ASKS_ENTER_YES) cout << ENTER_QUESTION, readLine();
}

int main() {
  seed();
  welcome();
  do playGame();
  while (ANOTHER_GAME_YES && askYes(AGAIN_QUESTION));
}
