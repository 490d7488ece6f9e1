// The C++ library's own thread-local variables, exceptions and destructors.
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <thread>

struct Noisy {
  const char *name;
  ~Noisy() { std::printf("~%s\n", name); }
};

Noisy global{"global"};
thread_local Noisy local{"local"};

int main() {
  std::once_flag once;
  auto work = [&] {
    std::call_once(once, [] { std::puts("once"); });
    try {
      Noisy frame{"frame"};
      throw std::range_error(local.name);
    } catch (const std::runtime_error &error) {
      std::puts(error.what());
    }
  };
  std::thread(work).join();
  work();
}
