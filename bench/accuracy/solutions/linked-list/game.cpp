#include "lab6.h"

// '#' for anything outside, so the boundary acts like a wall
char look(Game *game, int r, int c){
  if(r<0 || c<0) return '#';
  if(r>game->rows-1 || c>game->columns-1) return '#';
  return game->grid[r][c];
}

void next_cell(Direction d, int &r, int &c){
  switch(d){
    case up:
      r--;
      break;
    case down:
      r++;
      break;
    case left:
      c--;
      break;
    case right:
      c++;
      break;
    default:
      break;
  }
}

Direction opposite(Direction d){
  switch(d){
    case up: return down;
    case down: return up;
    case left: return right;
    case right: return left;
    default: return idle;
  }
}

GhostNode *search_ghost(Game *game, int r, int c){
  GhostNode *p=game->head;
  while(p!=nullptr){
    if(p->r==r && p->c==c) break;
    p=p->next;
  }
  return p;
}

void delete_ghost(Game *game, GhostNode *victim){
  if(game->head==victim){
    game->head=victim->next;
  }
  else{
    GhostNode *prev=game->head;
    while(prev->next!=victim) prev=prev->next;
    prev->next=victim->next;
  }
  delete victim;
  game->length--;
}

char hidden_item(GhostNode *p){
  if(p->onFood) return '.';
  if(p->onCapsule) return 'o';
  return ' ';
}

void put_ghost(Game *game, GhostNode *p, int r, int c){
  p->r=r;
  p->c=c;
  p->onFood=(game->grid[r][c]=='.');
  p->onCapsule=(game->grid[r][c]=='o');
  game->grid[r][c]=game->energy ? 'X' : '@';
}

void change_faces(Game *game, char face){
  for(GhostNode *p=game->head; p; p=p->next){
    game->grid[p->r][p->c]=face;
  }
}

Game *NewGame(int rows, int columns){
  Game *g=new Game;
  g->grid=new char*[rows];
  for(int a=0; a<rows; a++){
    g->grid[a]=new char[columns];
  }
  for(int a=0; a<rows; a++){
    for(int b=0; b<columns; b++){
      g->grid[a][b]=' ';
    }
  }
  g->rows=rows;
  g->columns=columns;
  g->score=g->foodCount=0;
  g->state=onGoing;
  g->head=nullptr;
  g->length=0;
  g->pac_r=g->pac_c=-1;
  g->energy=0;
  g->ghosts_turn=true;
  return g;
}

void EndGame(Game *game){
  while(game->head!=nullptr){
    GhostNode *temp=game->head;
    game->head=temp->next;
    delete temp;
  }
  for(int a=0; a<game->rows; a++){
    delete[] game->grid[a];
  }
  delete[] game->grid;
  delete game;
}

bool AddWall(Game *game, int r, int c){
  if(look(game,r,c)==' '){
    game->grid[r][c]='#';
    return true;
  }
  return false;
}

bool AddFood(Game *game, int r, int c){
  if(look(game,r,c)==' '){
    game->grid[r][c]='.';
    game->foodCount++;
    return true;
  }
  return false;
}

bool AddPacman(Game *game, int r, int c){
  if(game->pac_r==-1 && look(game,r,c)==' '){
    game->grid[r][c]='C';
    game->pac_r=r;
    game->pac_c=c;
    return true;
  }
  return false;
}

bool AddCapsule(Game *game, int r, int c){
  switch(look(game,r,c)){
    case ' ':
      game->foodCount++;
      break;
    case '.':
      break;
    default:
      return false;
  }
  game->grid[r][c]='o';
  return true;
}

bool AddGhost(Game *game, int r, int c, Direction direction){
  if(game->length==MAX_GHOSTS) return false;
  char ch=look(game,r,c);
  if(ch!=' ' && ch!='.' && ch!='o') return false;
  GhostNode *node=new GhostNode;
  node->facing=direction;
  node->next=nullptr;
  put_ghost(game,node,r,c);
  // add at the tail to keep the order
  if(game->head==nullptr){
    game->head=node;
  }
  else{
    GhostNode *tail=game->head;
    while(tail->next!=nullptr) tail=tail->next;
    tail->next=node;
  }
  game->length++;
  return true;
}

void MovePacman(Game *game, Direction direction){
  int nr=game->pac_r;
  int nc=game->pac_c;
  next_cell(direction,nr,nc);
  char ch=look(game,nr,nc);
  bool got_capsule=false;
  game->score--;

  if(ch=='X'){
    GhostNode *victim=search_ghost(game,nr,nc);
    ch=hidden_item(victim);
    delete_ghost(game,victim);
    game->score+=GHOST_SCORE;
  }
  if(ch!='#'){
    game->grid[game->pac_r][game->pac_c]=' ';
    game->pac_r=nr;
    game->pac_c=nc;
    game->grid[nr][nc]='C';
  }
  switch(ch){
    case '@':
      game->grid[nr][nc]='@';
      game->state=losing;
      return;
    case '.':
      game->score+=FOOD_SCORE;
      game->foodCount--;
      break;
    case 'o':
      game->score+=CAPSULE_SCORE;
      game->foodCount--;
      got_capsule=true;
      break;
  }

  if(got_capsule){
    game->energy=CAPSULE_DURATION;
    change_faces(game,'X');
  }
  else if(game->energy>0){
    game->energy--;
    if(game->energy==0){
      change_faces(game,'@');
      game->ghosts_turn=true;
    }
  }
  if(game->foodCount<=0) game->state=winning;
}

bool ghost_blocked(Game *game, int r, int c){
  switch(look(game,r,c)){
    case '#':
    case '@':
    case 'X':
      return true;
    default:
      return false;
  }
}

void move_one(Game *game, GhostNode *p){
  int nr=p->r;
  int nc=p->c;
  next_cell(p->facing,nr,nc);
  if(ghost_blocked(game,nr,nc)){
    p->facing=opposite(p->facing);
    nr=p->r;
    nc=p->c;
    next_cell(p->facing,nr,nc);
    if(ghost_blocked(game,nr,nc)) return;
  }
  game->grid[p->r][p->c]=hidden_item(p);
  if(nr==game->pac_r && nc==game->pac_c){
    if(game->energy>0){
      game->score+=GHOST_SCORE;
      delete_ghost(game,p);
      return;
    }
    game->state=losing;
  }
  put_ghost(game,p,nr,nc);
}

void MoveGhosts(Game *game){
  if(game->energy>0){
    bool can_move=game->ghosts_turn;
    game->ghosts_turn=!game->ghosts_turn;
    if(!can_move) return;
  }
  GhostNode *p=game->head;
  while(p!=nullptr && game->state==onGoing){
    GhostNode *after=p->next; // p may be deleted
    move_one(game,p);
    p=after;
  }
}
