extern "C" int printf(const char *, ...);
extern "C" void leaves(bool locally, bool building);
extern "C" void raise_int(int value) { throw value; }
extern "C" { bool declines; }

int main() {
    leaves(true, false);
    for (int way = 0; way < 3; way++) {
        try {
            declines = way == 2;
            leaves(false, way > 0);
        } catch (int value) {
            printf("%d\n", value);
        }
    }
}
