// The board, the lines around it, and the final report.
string glyphAt(int place) {
  int enemy = enemyAt(place);
  if (place == players[HUMAN].place && state != CAUGHT) return PLAYER_GLYPHS[HUMAN];
  if (enemy != NOBODY) return PLAYER_GLYPHS[enemy];
  if (trail[place]) return PLAYER_GLYPHS[HUMAN];
  if (isTreasure(place)) return TREASURE_GLYPHS[ground[place] - TREASURE];
  if (ground[place] == TRAP && IMPROVEMENT_VISIBLE_TRAPS) return TRAP_GLYPH;
  return ground[place] == WALL ? WALL_GLYPH : ground[place] == EXIT ? EXIT_GLYPH : FLOOR_GLYPH;
}

string cell(const string& glyph) {
  if (SEPARATOR_BRACKETS) return "[" + glyph + "]";
  return glyph + (SEPARATOR_SPACE ? " " : SEPARATOR_TAB ? "\t" : SEPARATOR_BARS ? "|" : "");
}

string repeated(const string& text, int times) {
  string all;
  while (times-- > 0) all += text;
  return all;
}

const int CELL_SPAN = SEPARATOR_TAB ? 8 : CELL_WIDTH + (SEPARATOR_BRACKETS ? 2 : !SEPARATOR_NONE);
const char* const MARGIN = LABELS_NONE ? "" : "  ";

void drawEdge(bool top) {
  int span = columns * CELL_SPAN;
  if (BORDER_ASCII) cout << MARGIN << "+" << repeated("-", span) << "+\n";
  if (BORDER_BOX) cout << MARGIN << (top ? "╔" : "╚") << repeated("═", span) << (top ? "╗\n" : "╝\n");
  if (BORDER_RULES) cout << MARGIN << repeated("-", span + 1) << "\n";
  if (BORDER_WALLS) cout << MARGIN << (SEPARATOR_BARS ? "|" : "") << repeated(cell(WALL_GLYPH), columns + 2) << "\n";
}

void drawGlyphKey() {
  cout << "Key: " << PLAYER_GLYPHS[HUMAN] << " you, " << WALL_GLYPH << " wall, " << EXIT_GLYPH << " exit";
  for (int kind = 0; kind < (HAS_KINDS ? 3 : 1); kind++) cout << ", " << TREASURE_GLYPHS[kind] << " treasure";
  if (playerCount > 1) cout << ", " << PLAYER_GLYPHS[1] << " enemy";
  if (IMPROVEMENT_VISIBLE_TRAPS) cout << ", " << TRAP_GLYPH << " danger";
  cout << "\n";
}

void clearScreen() {
  if (CLEARING_ESCAPE) cout << "\033[2J\033[1;1H";
  if (CLEARING_BLANK_LINES) cout << repeated("\n", 30);
  if (CLEARING_SYSTEM) cout.flush(), (void)!system("clear");
}

void drawBoard() {
  string side = BORDER_ASCII ? "|" : BORDER_BOX ? "║" : BORDER_WALLS ? cell(WALL_GLYPH) : "";
  if (!LABELS_NONE) {
    cout << MARGIN << repeated(" ", BORDER_WALLS ? CELL_SPAN : !side.empty());
    for (int column = 0; column < columns; column++) cout << char((LABELS_LETTERS ? 'A' : '0') + column) << repeated(" ", CELL_SPAN - 1);
    cout << "\n";
  }
  drawEdge(true);
  for (int row = 0; row < rows; row++) {
    if (!LABELS_NONE) cout << row << " ";
    cout << (SEPARATOR_BARS && !BORDER_ASCII && !BORDER_BOX ? "|" : "") << side;
    for (int column = 0; column < columns; column++) cout << cell(glyphAt(row * columns + column));
    cout << side << "\n";
    if (BORDER_RULES || row == rows - 1) drawEdge(false);
  }
  if (GLYPH_KEY_EACH_BOARD) drawGlyphKey();
}

void listMoves(int who) {
  if (FAULT_LISTS_NOTHING) return say("{name} to move.", who);
  cout << fill(LIST_TEXT, players[who].name);
  int count = 0;
  for (int way : ORDER) {
    if (!isListed(who, way)) continue;
    string label = KEYS_INDEX ? fill(INDEX_FORM, MOVE_LABELS[way], FIRST_INDEX + count) : MOVE_LABELS[way];
    if (LIST_FORM_LINE_EACH) cout << "\n  " << label;
    else if (LIST_FORM_BRACKETS) cout << "<" << label << "> ";
    else cout << (count == 0 ? "" : LIST_FORM_COMMAS ? ", " : LIST_FORM_BARS ? " | " : " ") << label;
    count++;
  }
  cout << "\n";
}

int secondsLeft() { return SECONDS_LIMIT - int(time(nullptr) - began); }

void showStatus(int who) {
  if (TURN_COUNTER_YES) say(TURN_TEXT, who, turn + 1);
  for (int other = 0; other < playerCount; other++)
    if (RUNNING_SCORE_EVERYONE || (RUNNING_SCORE_CURRENT && other == who)) say(SCORE_TEXT, other, players[other].points);
  if (SHOWS_REMAINING_YES && who == HUMAN) {
    if (HAS_TRAPS) say(LIVES_TEXT, who, lives);
    if (IMPROVEMENT_TURNS) say(TURNS_TEXT, who, TURN_LIMIT - turn);
    if (IMPROVEMENT_TIME) say(SECONDS_TEXT, who, secondsLeft());
  }
  if (FLAVOUR_YES && who == HUMAN && (turn + players[who].place / 2) % 4 < 3) say(FLAVOUR_TEXTS[turn % 3]);
}

void showTurn(int who, bool withBoard) {
  bool typed = who == HUMAN || STRATEGY_TYPED, withList = typed || NARRATION_LIST;
  // The first screen is not cleared, or the opening words could never be read.
  if (withBoard && (turn > 0 || who != HUMAN)) clearScreen();
  if (withList && LIST_PLACE_BEFORE_BOARD) listMoves(who);
  if (withBoard) drawBoard();
  if (typed) showStatus(who);
  if (typed && HELP_LINE_YES) say(HELP_TEXT);
  if (withList && LIST_PLACE_AFTER_BOARD) listMoves(who);
}

void report() {
  if (FAULT_REPORT_IS_FIXED_TEXT) return say(FIXED_REPORT_TEXT);
  if (FAULT_REPORT_ONLY_AFTER_WIN && state != WON) return;
  int count = FAULT_REPORT_WITHOUT_ENEMIES ? 1 : playerCount, ranked[] = {0, 1, 2, 3};
  for (int at = 1; REPORT_RANKING && at < count; at++)
    for (int back = at; back > 0 && players[ranked[back]].points > players[ranked[back - 1]].points; back--)
      std::swap(ranked[back], ranked[back - 1]);
  say(REPORT_HEADING);
  if (REPORT_TABLE) printf("%-14s| %6s\n--------------+-------\n", "Name", "Points");
  for (int at = 0; at < count; at++) {
    int who = ranked[at], points = FAULT_REPORT_OF_ZEROS ? 0 : players[who].points;
    const string& name = players[who].name;
    if (REPORT_SENTENCES) say(REPORT_SENTENCE, who, points);
    if (REPORT_POINTS_FIRST) say("{n} points for {name}", who, points);
    if (REPORT_TABLE) printf("%-14s| %6d\n", name.c_str(), points);
    if (REPORT_RANKING) cout << at + 1 << ". " << name << " - " << points << "\n";
    if (REPORT_ONE_LINE) cout << name << ": " << points << (at + 1 < count ? ", " : "\n");
  }
  cout.flush();
}
