extern "C" int printf(const char *, ...);
extern "C" void leaves(bool locally);
extern "C" void raise_int(int value) { throw value; }

int main() {
    leaves(true);
    try {
        leaves(false);
    } catch (int value) {
        printf("%d\n", value);
    }
}
