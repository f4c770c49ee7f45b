/* Visual Studio's std::exception takes a text. Only a call is replaced, so a handler still catches every exception. */
#pragma GCC system_header
#include <stdexcept>

namespace std {
struct exception_with_text : runtime_error {
  exception_with_text(const char *text = "Unknown exception", int = 0) : runtime_error(text) {}
};
}
#define exception(...) exception_with_text(__VA_ARGS__)
