// Parses generated documents with toml++, edits them, prints them in three formats, and provokes parse errors.
#include <sstream>
#include <string>
#include <toml++/toml.h>

#include "common.h"

static std::string document(int sections) {
  std::ostringstream out;
  out << "title = \"caf\\u00e9\"\nnotes = '''\ntwo\nlines'''\n";
  for (int i = 0; i < sections; i++) {
    out << "[group" << rnd(8) << ".item" << i << "]\n";
    out << "count = " << rnd(1000000) << "\nmask = 0x" << std::hex << rnd(65536) << std::dec << "\n";
    out << "ratio = " << rnd(1000) << "." << rnd(1000) << "e-" << rnd(9) << "\n";
    out << "when = " << 1970 + rnd(90) << "-0" << 1 + rnd(9) << "-1" << rnd(10) << "T07:32:00." << rnd(999) << "-08:00\n";
    out << "point = { x = " << rnd(50) << ", tags = [\"a\", 'b', [true, false]] } # a comment\n";
  }
  return out.str();
}

template <class Formatter> static unsigned long long digest(const toml::table &table) {
  std::ostringstream out;
  out << Formatter(table);
  std::string text = out.str();
  return hash(HASH_START, text.data(), text.size());
}

int main() {
  for (int round = 0; round < 4; round++) {
    toml::table table = toml::parse(document(3000));
    long long total = 0;
    for (auto &&[name, group] : table)
      if (toml::table *items = group.as_table())
        for (auto &&[key, item] : *items) {
          total += item.at_path("count").value_or(0) + item.at_path("point.x").value_or(0);
          item.as_table()->insert_or_assign("seen", toml::array{round, 0.5, key.str()});
        }
    std::ostringstream printed;
    printed << table;
    CHECK(toml::parse(printed.str()) == table);
    printf("%lld %016llx %016llx %016llx\n", total, digest<toml::toml_formatter>(table),
           digest<toml::json_formatter>(table), digest<toml::yaml_formatter>(table));
  }
  unsigned long long errors = HASH_START;
  int refused = 0;
  for (int i = 0; i < 2000; i++) {
    std::string text = document(3);
    size_t position = rnd(text.size());
    // The library assumes that a digit follows the `T` of a date, and its behaviour is undefined if none does.
    if (position > 0 && text[position - 1] == 'T') continue;
    text[position] = "[]=\".{},\n#"[rnd(10)];
    try {
      (void)toml::parse(text);
    } catch (const toml::parse_error &error) {
      errors = hash(errors + error.source().begin.line, error.description().data(), error.description().size());
      refused++;
    }
  }
  printf("refused %d %016llx\n", refused, errors);
}
