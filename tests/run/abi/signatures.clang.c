// clang: -O1
#define OURS clang
#define THEIRS landfall
#include "signatures.h"
