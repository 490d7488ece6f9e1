extern "C" int printf(const char *, ...);
extern "C" void leaves(bool locally, bool building);
extern "C" void raise_int(int value) { throw value; }

int main() {
    leaves(true, false);
    for (int building = 0; building < 2; building++) {
        try {
            leaves(false, building);
        } catch (int value) {
            printf("%d\n", value);
        }
    }
}
