/* The whole runtime as one unit, so that it exports nothing but what the header declares. */
#define _GNU_SOURCE
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../include/landfall_gc.h"
#include "system.h"

#include "failure.c"
#include "maps.c"
#include "roots.c"
#include "heap.c"

#ifdef _WIN32
#include "windows.c"
#else
#include "linux.c"
#endif
