extern "C" int printf(const char *, ...);

struct Noisy {
    const char *name;
    ~Noisy() { printf("~%s\n", name); }
};

struct Root { int root = 1; virtual int id() const { return 0; } };
struct Left : virtual Root { int left = 2; };
struct Right { int right = 3; };
struct Both : Left, Right { Noisy noisy{"both"}; int id() const override { return 4; } };
struct Single : Right {};

static void raise(int kind) {
    Noisy local{"local"};
    switch (kind) {
    case 0: throw 7;
    case 1: throw Both();
    case 2: throw Single();
    case 3: throw "text";
    case 4: throw 2.5;
    }
}

static void inspect(int kind) {
    Noisy *owned = new Noisy{"owned"};
    try {
        raise(kind);
    } catch (const Right &right) {
        printf("right %d\n", right.right);
        try {
            throw 'c';
        } catch (char) {
        }
        delete owned;
        throw;
    }
}

static Noisy global{"global"};

int main() {
    static Noisy once{"once"};
    for (int kind = 0; kind < 6; kind++) {
        try {
            inspect(kind);
        } catch (int number) {
            printf("int %d\n", number);
        } catch (const Root &root) {
            printf("root %d %d\n", root.root, root.id());
        } catch (const char *text) {
            printf("%s\n", text);
        } catch (...) {
            printf("other\n");
        }
    }
}
