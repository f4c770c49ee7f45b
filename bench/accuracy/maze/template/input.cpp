// Reading answers and moves.
bool midLine, inputEnded;

string checked(const string& text) {
  inputEnded = READING_SCANF ? feof(stdin) && text.empty() : std::cin.fail();
  if (inputEnded && END_OF_INPUT_QUITS) exit(0);
  return text;
}

string restOfLine() {
  string line;
  if (!READING_SCANF) std::getline(std::cin, line);
  for (int next; READING_SCANF && (next = getchar()) != EOF && next != '\n';) line += char(next);
  midLine = false;
  return line;
}

string readLine() {
  cout.flush();
  if (midLine) restOfLine();
  return checked(restOfLine());
}

string readWord() {
  if (READING_LINE) return readLine();
  cout.flush();
  string word;
  char buffer[256];
  if (!READING_SCANF) std::cin >> word;
  else if (scanf("%255s", buffer) == 1) word = buffer;
  midLine = true;
  return checked(word);
}

string readKey() {
  if (!READING_FIRST_CHAR && !READING_EACH_CHAR) return readWord();
  char key = '?';
  std::cin >> key;
  midLine = true;
  if (READING_FIRST_CHAR) restOfLine();
  return checked(string(1, key));
}

string inCase(string text, int (*convert)(int)) {
  for (char& letter : text) letter = convert((unsigned char)letter);
  return text;
}

int askNumber(const char* question, int least, int most, int otherwise) {
  for (;;) {
    cout << question;
    int number = atoi(readWord().c_str());
    if (number >= least && number <= most) return number;
    if (BAD_ANSWER_TAKES_DEFAULT) return otherwise;
    cout << "Give a number from " << least << " to " << most << ".\n";
  }
}

bool askYes(const char* question) {
  for (;;) {
    cout << question;
    char answer = inCase(readWord(), tolower)[0];
    if (answer == 'y' || answer == 'n' || BAD_ANSWER_TAKES_DEFAULT) return answer == 'y';
  }
}

int wayFor(int who, const string& typed) {
  if (FAULT_CRASH_ON_NON_NUMBER && !inputEnded) std::stoi(typed);
  int index = FIRST_INDEX;
  for (int way : ORDER) {
    if (KEYS_INDEX) {
      if (isListed(who, way) && typed == std::to_string(index++)) return way;
    } else if (FAULT_UPPER_CASE_ONLY) {
      if (typed == inCase(KEYS[way], toupper)) return way;
    } else if ((FAULT_LOWER_CASE_ONLY ? typed : inCase(typed, tolower)) == KEYS[way]) {
      return way;
    }
  }
  return NOWHERE;
}

// The square that a typed player goes for, or NOWHERE if the turn is lost.
int askMove(int who) {
  for (;;) {
    cout << KEY_HINT << fill(PROMPT_TEXT, players[who].name);
    int way = wayFor(who, readKey());
    if (way != NOWHERE) {
      int to = target(players[who].place, way, FAULT_WRAPS_AT_EDGE);
      if (FAULT_CRASH_AT_EDGE && to == NOWHERE) raise(SIGSEGV);
      bool askedAgain = FAULT_ENEMY_ASKED_AGAIN && who != HUMAN && enemyAt(to) != NOBODY;
      if (mayEnter(who, to, FAULT_THROUGH_WALLS) && !askedAgain) return to;
    }
    bool losesTurn = FAULT_INVALID_COSTS_TURN || (FAULT_BLOCKED_COSTS_TURN && way != NOWHERE);
    if (INVALID_MESSAGE_YES) say(INVALID_TEXT, who);
    if (losesTurn) return NOWHERE;
    if (AFTER_INVALID_BOARD) showTurn(who, true);
    if (AFTER_INVALID_LIST) listMoves(who);
  }
}
