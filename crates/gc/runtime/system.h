/* What the rest of the runtime needs of the system. */

typedef uintptr_t Word;
typedef struct Frame Frame;
typedef struct Roots Roots;

/* Calls `is_known_image` for each image in the process, and `add_table` for each that is not. */
static void list_images(void);

/* Calls `gather` for each frame of this thread. */
static void walk_stack(Roots *roots);

/* A register, by DWARF's number, as it was when the frame made its call. */
static Word frame_register(Frame *frame, unsigned number);

/* Pages of zeros, or null. */
static char *map_pages(size_t size);
static void unmap_pages(char *start, size_t size);

/* Frees the memory but keeps the addresses, so that any access faults. */
static void revoke_pages(char *start, size_t size);
