// What a front end makes of C++, with debug information.
// clang: -std=c++17 -g -O1
namespace shapes {
inline namespace v1 {
enum class Kind : long { Flat = -1, Solid = 1L << 40 };
}

struct Shape {
    virtual ~Shape();
    virtual double area() const = 0;
    static constexpr int sides = 0;

protected:
    unsigned visible : 1;
    Kind kind = Kind::Flat;
};

template <class T, int N, template <class> class... Rest> struct Polygon final : virtual Shape {
    T lengths[N];
    double area() const override {
        double sum = 0;
        for (T length : lengths) sum += length;
        return sum;
    }
};
}

using shapes::Polygon;
void consume(shapes::Shape &, int shapes::Shape::*member = nullptr);
thread_local union { long double wide; char bytes[16]; } scratch;

int measure(int count, ...) {
    static int calls;
    char room[count];
    Polygon<float, 3> triangle;
    try {
        consume(triangle);
    } catch (const int &code) {
        goto failed;
    }
    return [&] { return room[calls++] + scratch.bytes[1]; }();
failed:
    throw count;
}
