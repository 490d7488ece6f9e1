/* The security cookie, and the i686 personality that uses it. Wine's half of that checks nothing, so this half does. */
typedef __SIZE_TYPE__ Word;
int puts(const char *);
void exit(int);

Word __security_cookie = 0x5eed1e55;

void __fastcall __security_check_cookie(Word found) {
  if (found == __security_cookie) return;
  puts("the security cookie is wrong");
  exit(3);
}

#ifdef __i386__
typedef struct { void *next, *handler; Word table; int state; } Node;
typedef struct { int cookie, mixed_with; } Offsets;
typedef struct { Offsets buffers, handlers; } TableHeader;
enum { ABSENT = -2 };

int _except_handler4_common(Word *, void(__fastcall *)(Word), void *record, Node *, void *context, void *dispatcher);

/* Offsets count from the end of the node. */
static void check(Node *node, Offsets at) {
  char *frame = (char *)(node + 1);
  __security_check_cookie(*(Word *)(frame + at.cookie) ^ (Word)(frame + at.mixed_with));
}

int _except_handler4(void *record, Node *node, void *context, void *dispatcher) {
  const TableHeader *header = (const TableHeader *)(node->table ^ __security_cookie);
  if (header->buffers.cookie != ABSENT) check(node, header->buffers);
  check(node, header->handlers);
  return _except_handler4_common(&__security_cookie, __security_check_cookie, record, node, context, dispatcher);
}
#endif
