/* The standard has these in std, and libstdc++ before version 14 only outside it. */
#pragma GCC system_header
#include <cmath>

#define GRADE_IN_STD(name) \
  using ::name##f;         \
  using ::name##l;
namespace std {
GRADE_IN_STD(acos) GRADE_IN_STD(asin) GRADE_IN_STD(atan) GRADE_IN_STD(atan2) GRADE_IN_STD(ceil)
GRADE_IN_STD(cos) GRADE_IN_STD(cosh) GRADE_IN_STD(exp) GRADE_IN_STD(fabs) GRADE_IN_STD(floor)
GRADE_IN_STD(fmod) GRADE_IN_STD(frexp) GRADE_IN_STD(ldexp) GRADE_IN_STD(log) GRADE_IN_STD(log10)
GRADE_IN_STD(modf) GRADE_IN_STD(pow) GRADE_IN_STD(sin) GRADE_IN_STD(sinh) GRADE_IN_STD(sqrt)
GRADE_IN_STD(tan) GRADE_IN_STD(tanh)
}
