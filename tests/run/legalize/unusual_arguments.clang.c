#include <stdio.h>

#define OURS(name) clang_##name
#define THEIRS(name) landfall_##name
#include "unusual_arguments.h"
