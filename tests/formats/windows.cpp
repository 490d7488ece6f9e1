// What a front end makes of exceptions and by-value arguments under Microsoft's ABI.
// clang: --target=i686-pc-windows-msvc -fms-extensions -g -gcodeview
struct Text {
    Text(const char *);
    Text(const Text &);
    ~Text();
    virtual int size(Text other);
};

__declspec(dllimport) int __fastcall show(int, Text);

__declspec(dllexport) int greet(int (Text::*method)(Text)) {
    try {
        Text text("hello");
        return (text.*method)(text) + show(1, "world");
    } catch (Text &caught) {
        return greet(&Text::size);
    } catch (...) {
        throw;
    }
}
