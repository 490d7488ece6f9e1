/* Uses the collector from C, rightly and wrongly, as its first argument says. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "landfall_gc.h"

/* With its header it takes 1 KiB. Its last word repeats the layout of its second. */
typedef struct Node {
  size_t number;
  struct Node *next;
  size_t rest[123];
  struct Node *self;
} Node;

static Node *list;

static Node *new_node(void) { return landfall_gc_allocate("*.r", sizeof(Node)); }

static void keep(size_t mebibytes) {
  for (size_t i = 0; i < 1024 * mebibytes; i++) {
    new_node()->number = SIZE_MAX;
    Node *node = new_node();
    if (node->number) abort();
    *node = (Node){i, list, {0}, node};
    list = node;
  }
  size_t left = 1024 * mebibytes;
  for (Node *node = list; node; node = node->next)
    if (node->number != --left || node->self != node) abort();
  printf("kept %zu MiB\n", mebibytes - left);
}

static void *allocate_on_thread(void *unused) { return new_node(); }

int main(int count, char **words) {
  landfall_gc_add_root((void **)&list);
  volatile Node *stale = new_node();
  Node *fresh = new_node();
  pthread_t thread;
  if (!strcmp(words[1], "keep")) keep(atoi(words[2]));
  if (!strcmp(words[1], "huge")) landfall_gc_allocate("", SIZE_MAX - 3);
  if (!strcmp(words[1], "threads")) pthread_create(&thread, NULL, allocate_on_thread, NULL), pthread_join(thread, NULL);
  if (!strcmp(words[1], "use-stale")) return stale->number;
  if (!strcmp(words[1], "store-stale")) (list = fresh)->next = (Node *)stale, landfall_gc_collect();
  landfall_gc_remove_root((void **)&list);
}
